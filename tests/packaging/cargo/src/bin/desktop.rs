fn main() -> Result<(), Box<dyn std::error::Error>> {
    assert!(game::answers_are_right()?);
    Ok(())
}
