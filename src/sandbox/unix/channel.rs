//! Messages between the judge and a supervisor: a line of JSON, with descriptors attached.

use crate::sandbox::{Budget, Command, Role};
use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

/// stdin, stdout, and a driver's reply and request.
const MAX_DESCRIPTORS: usize = 4;

/// The first message to a supervisor.
#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub scratch: OsString,
    pub role: Role,
    pub portable: bool,
    pub confined: bool,
    /// Folders that stay closed even where they lie inside an open one.
    pub hidden: Vec<OsString>,
}

/// Every later message, or `None` for the same as the last. The answer is a
/// `Result<Execution, Diagnostic>`.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Launch {
    pub command: Command,
    pub budget: Budget,
}

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    descriptors: &[BorrowedFd],
) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MAX_DESCRIPTORS))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(descriptors));
    }
    let sent = retry_on_intr(|| {
        sendmsg(socket, &[IoSlice::new(&line)], &mut control, SendFlags::empty())
    })?;
    socket.write_all(&line[sent..])
}

/// The two sides take turns, so a read never holds the start of a second message.
pub fn receive<T: DeserializeOwned>(socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let (mut line, mut descriptors) = (Vec::new(), Vec::new());
    while line.last() != Some(&b'\n') {
        let mut chunk = [0; 4096];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MAX_DESCRIPTORS))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let received = retry_on_intr(|| {
            recvmsg(socket, &mut [IoSliceMut::new(&mut chunk)], &mut control, RecvFlags::empty())
        })?;
        if received.bytes == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        line.extend_from_slice(&chunk[..received.bytes]);
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(attached) = message {
                descriptors.extend(attached);
            }
        }
    }
    for descriptor in &descriptors {
        rustix::io::fcntl_setfd(descriptor, rustix::io::FdFlags::CLOEXEC)?;
    }
    Ok((serde_json::from_slice(&line)?, descriptors))
}
