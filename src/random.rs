//! Values that no input can know.

/// Eight hexadecimal digits.
pub fn random_word() -> anyhow::Result<String> {
    let number = getrandom::u32().map_err(|error| anyhow::anyhow!("the system gives no random bytes ({error})"))?;
    Ok(format!("{number:08x}"))
}
