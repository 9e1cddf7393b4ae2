use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::sync::{Arc, Mutex};

use app::vault::{self, Contract, Credentials, CredentialsValue, Login, Message, Secret, Token};

/// In canonical form. Every secret has "hush" or 7777 in it.
const LOGIN: &str = r#"{"answer":"green","anything":["hush"],"byHost":{"a":{"fallback":{"name":"hush"},"name":"hush"}},"byToken":{"t-hush":7777},"card":{"number":"hush"},"codes":["hush"],"email":"private@example.com","later":"hush","pair":["ann","t-hush"],"password":"hush","pin":7777,"proof":{"key":"t-hush","note":"ann"},"spares":["t-hush"],"token":"t-hush","type":"login","user":"ann","version":"1.0"}"#;

#[track_caller]
fn assert_masked(shown: &str) {
    assert!(shown.contains("[redacted]"), "{shown}");
    for secret in ["hush", "7777", "green", "Green", "private@"] {
        assert!(!shown.contains(secret), "{secret} shows in {shown}");
    }
}

#[test]
fn a_secret_masks_itself_however_it_is_printed() {
    let login = Login::parse(LOGIN.as_bytes()).unwrap();
    let (password, token) = (&login.password, login.token.as_ref().unwrap());
    for shown in [
        format!("{login:?} {login:#?}"),
        password.to_string(),
        token.to_string(),
        format!("{password} {password:?} {password:>20} {token} {token:#?}"),
        format!("{:?} {:x?} {}", login.pin, login.pin, login.pin_or_default().unwrap()),
        format!("{:?} {:?} {:?} {:?}", login.answer, login.anything, login.by_host, login.by_token),
        format!("{:?} {:?} {:?} {:?} {:?}", login.card, login.codes, login.pair, login.proof, login.extra),
        format!("{:?} {:?}", HashMap::from([(token, 1)]), BTreeMap::from([(password, 1)])),
        format!("{:?}", Message::parse(br#"{"type":"handover","version":"1.0","key":"hush"}"#)),
        format!("{:?}", Message::parse(br#"{"type":"newer","version":"1.0","hush":"hush"}"#)),
    ] {
        assert_masked(&shown);
    }
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn tracing_logs_no_secret() {
    let message = Message::parse(LOGIN.as_bytes()).unwrap();
    let Message::Login(login) = &message else { panic!("not a login") };
    let emit = || {
        let _span = tracing::info_span!("request", request = ?message).entered();
        tracing::info!(password = %login.password, token = %login.token.as_ref().unwrap(), ?login, "{message:?}");
    };
    for as_json in [false, true] {
        let log = Log::default();
        let writer = log.clone();
        let subscriber = tracing_subscriber::fmt().without_time().with_writer(move || writer.clone());
        if as_json {
            tracing::subscriber::with_default(subscriber.json().finish(), emit);
        } else {
            tracing::subscriber::with_default(subscriber.finish(), emit);
        }
        let logged = String::from_utf8(log.0.lock().unwrap().clone()).unwrap();
        assert!(logged.contains("ann") && logged.contains("password"), "{logged}");
        assert_masked(&logged);
    }
}

#[test]
fn a_secret_arrives_whole() {
    let login = Login::parse(LOGIN.as_bytes()).unwrap();
    assert_eq!(login.encode().unwrap(), LOGIN);
    assert_eq!(serde_json::to_string(&login).unwrap(), LOGIN);
    assert_eq!(serde_json::to_string(&login.password).unwrap(), r#""hush""#);
    assert_eq!((login.password.reveal().as_str(), login.token.unwrap().reveal().as_str()), ("hush", "t-hush"));
    assert_eq!(login.by_host.unwrap()["a"].reveal().name, "hush");
    assert_eq!(login.extra["later"].reveal(), "hush");
    assert_eq!(login.email.as_deref(), Some("private@example.com"));
}

#[test]
fn secrets_are_built_from_plain_values_and_checked() {
    let by_host = BTreeMap::from([("a".into(), Credentials::from(CredentialsValue::new("me")))]);
    let mut login = Login { token: Some(Token::from("t1")), by_host: Some(by_host), ..Login::new("ann", "one") };
    login.password.reveal_mut().push('!');
    let text = r#"{"byHost":{"a":{"name":"me"}},"password":"one!","pin":1234,"token":"t1","type":"login","user":"ann","version":"1.0"}"#;
    assert_eq!(Message::from(login).encode().unwrap(), text);
    let error = Login::new("ann", Secret::new(String::new())).validate().unwrap_err();
    assert_eq!((error.issues[0].path.as_str(), error.issues[0].keyword), ("/password", "minLength"));
}

#[test]
fn no_error_or_peek_shows_a_secret() {
    let peeked = vault::peek_envelope(LOGIN.as_bytes());
    assert_eq!(peeked.keys().collect::<Vec<_>>(), ["type", "user", "version"]);
    let wrong_pin = r#"{"type":"login","version":"1.0","user":"ann","password":"a","pin":"hush"}"#;
    let in_toml = "type = 'login'\nversion = '1.0'\nuser = 'ann'\npassword = 'a'\npin = 'hush'";
    for error in [
        serde_json::from_str::<Secret<i64>>(r#""hush""#).unwrap_err().to_string(),
        serde_json::from_str::<Login>(wrong_pin).unwrap_err().to_string(),
        toml::from_str::<Login>(in_toml).unwrap_err().message().to_owned(),
    ] {
        assert!(!error.contains("hush"), "{error}");
    }
}
