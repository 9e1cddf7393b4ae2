use defaults::*;

fn text<T: Contract + Default>() -> String {
    T::default().encode().unwrap()
}

#[test]
fn a_nullable_newtype_has_its_own() {
    assert_eq!([text::<Limit>(), text::<Pin>(), text::<Alarm>()], ["20", r#""0000""#, r#""high""#]);
}

#[test]
fn a_newtype_overrides_the_type_that_it_wraps() {
    assert_eq!(LastPage::default(), LastPage(Page(99)));
    assert_eq!(Unlimited::default(), Unlimited(Limit(None)));
    assert_eq!(text::<Clearance>(), r#""guest""#);
}

#[test]
fn a_type_that_narrows_another_has_its_default() {
    assert_eq!(text::<EarlyPage>(), "1");
}

#[test]
fn without_one_that_can_be_spelt_it_is_null() {
    assert_eq!([text::<Cursor>(), text::<Misfit>(), text::<FirstSerial>()], ["null"; 3]);
}

#[test]
fn records_and_tuples_have_those_of_their_parts() {
    assert_eq!(text::<Query>(), r#"{"limit":null,"page":99}"#);
    assert_eq!(text::<Row>(), r#"[4,"high",1]"#);
}
