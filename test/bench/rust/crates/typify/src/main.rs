//! Prints typify's types for the schema on standard input.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut types = typify::TypeSpace::default();
    types.add_root_schema(serde_json::from_reader(std::io::stdin().lock())?)?;
    println!("{}", types.to_stream());
    Ok(())
}
