//! Ctrl+C, and the other signals that ask a process to end.

/// Has `handler` called for each of them, on a thread of its own, instead of ending the process.
pub fn on_termination(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    // Under `nohup` a hang-up must stay ignored.
    // SAFETY: ignoring a signal runs no code.
    #[cfg(unix)]
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    ctrlc::set_handler(handler)?;
    #[cfg(unix)]
    if was_ignored {
        ignore_hang_up();
    }
    Ok(())
}
