pub fn run(_: Option<&str>, _: &super::Common) -> anyhow::Result<()> {
    Ok(())
}
