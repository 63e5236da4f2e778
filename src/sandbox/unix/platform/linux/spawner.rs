//! A third, nearly empty process, from which the supervisor's runs are started.
//!
//! A fork of the supervisor would be a fifth of a small run. Borrowing a process's memory until `exec`,
//! as `posix_spawn` does, costs far less, but then all of that memory counts as the run's peak. So
//! the memory borrowed is the spawner's, which has touched almost nothing. Each run is still the
//! supervisor's own child.

use super::pages;
use super::scheduling::Scheduling;
use super::syscalls::SignalFilter;
use crate::sandbox::unix::image::{Image, WordPointer};
use rustix::io::retry_on_intr;
use rustix::net::{
    self, AddressFamily, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags,
    SocketType,
};
use rustix::process::Pid;
use std::ffi::{c_int, c_void};
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};

/// Five streams and a ruleset.
const MAX_DESCRIPTORS: usize = 6;
const MAX_IMAGE_BYTES: usize = 200 << 10;
const STACK_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Confinement {
    /// Each request's last descriptor is a Landlock ruleset.
    pub has_ruleset: bool,
    /// Where Landlock cannot scope signals, each run gets a filter of its own.
    pub signals: Option<SignalFilter>,
}

pub struct Spawner {
    pub pid: Pid,
    socket: OwnedFd,
    scheduling: Scheduling,
}

/// The spawner's buffers, of which only the pages in use are ever touched.
struct Buffers {
    packed: Vec<u8>,
    words: Box<[WordPointer]>,
    stack: Box<[MaybeUninit<u128>]>,
}

impl Spawner {
    /// The calling process must have one thread.
    pub fn start(mut confinement: Confinement) -> io::Result<Self> {
        pages::split();
        let (ours, theirs) = net::socketpair(
            AddressFamily::UNIX,
            SocketType::SEQPACKET,
            SocketFlags::CLOEXEC,
            None,
        )?;
        let scheduling = Scheduling::switch_to_batch();
        let mut buffers = Buffers {
            packed: vec![0; MAX_IMAGE_BYTES],
            words: Box::new_uninit_slice(MAX_IMAGE_BYTES),
            stack: new_stack(),
        };
        let mut run = || {
            // SAFETY: this is the new process's copy, and it ends without dropping `ours`.
            unsafe { libc::close(ours.as_raw_fd()) };
            serve(theirs.as_raw_fd(), &mut confinement, &scheduling, &mut buffers);
        };
        // The spawner has no exit signal, so a plain `wait` ignores it. When `wait` finds no child,
        // the run has therefore left nothing behind. A run gets the usual exit signal back at `exec`.
        // SAFETY: the new process has a copy of all memory.
        let pid = unsafe { clone(0, &mut new_stack(), &mut run) }?;
        Ok(Self { pid, socket: ours, scheduling })
    }

    /// Returns when the new process has become its program.
    pub fn spawn(
        &self,
        image: &[u8],
        streams: &[OwnedFd],
        ruleset: Option<BorrowedFd>,
    ) -> io::Result<Pid> {
        if image.len() > MAX_IMAGE_BYTES {
            return Err(io::ErrorKind::ArgumentListTooLong.into());
        }
        self.scheduling.pin_to_this_core(self.pid);
        let descriptors: Vec<_> = streams.iter().map(AsFd::as_fd).chain(ruleset).collect();
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MAX_DESCRIPTORS))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&descriptors));
        let mut reply = [[0; size_of::<i32>()]; 2];
        let answered = retry_on_intr(|| {
            net::sendmsg(&self.socket, &[IoSlice::new(image)], &mut control, SendFlags::NOSIGNAL)
        })
        .and_then(|_| retry_on_intr(|| rustix::io::read(&self.socket, reply.as_flattened_mut())));
        if !matches!(answered, Ok(1..)) {
            return Err(io::Error::other("thumbwar's supervisor process was killed"));
        }
        let [id, failure] = reply.map(i32::from_ne_bytes);
        match (Pid::from_raw(id), failure) {
            (Some(pid), 0) => Ok(pid),
            (pid, _) => {
                pid.into_iter().for_each(reap);
                Err(io::Error::from_raw_os_error(failure))
            }
        }
    }
}

impl Drop for Spawner {
    fn drop(&mut self) {
        let _ = net::shutdown(&self.socket, net::Shutdown::Both);
        reap(self.pid);
    }
}

/// The spawner's whole life. It answers each image with a process id and an error number.
///
/// It makes bare system calls, since the code of a library lies all over the executable.
fn serve(
    socket: RawFd,
    confinement: &mut Confinement,
    scheduling: &Scheduling,
    buffers: &mut Buffers,
) {
    #[repr(C)]
    struct Attached {
        header: libc::cmsghdr,
        descriptors: [RawFd; MAX_DESCRIPTORS],
    }
    loop {
        // SAFETY: both are integers and pointers, for which zero is valid.
        let (mut message, mut attached): (libc::msghdr, Attached) = unsafe { std::mem::zeroed() };
        let mut buffer = IoSliceMut::new(&mut buffers.packed);
        (message.msg_iov, message.msg_iovlen) = ((&raw mut buffer).cast(), 1);
        message.msg_control = (&raw mut attached).cast();
        message.msg_controllen = size_of::<Attached>() as _;
        // SAFETY: the message points to live buffers. The supervisor's signal handlers restart calls.
        let length = unsafe { libc::recvmsg(socket, &raw mut message, libc::MSG_CMSG_CLOEXEC) };
        if length <= 0 || message.msg_flags & libc::MSG_CTRUNC != 0 {
            return;
        }
        let with_header: usize = attached.header.cmsg_len as _;
        let count = (with_header - size_of::<libc::cmsghdr>()) / size_of::<RawFd>();
        let descriptors = &attached.descriptors[..count];
        let (streams, ruleset) = match descriptors {
            [streams @ .., ruleset] if confinement.has_ruleset => (streams, Some(*ruleset)),
            streams => (streams, None),
        };
        let image = Image::unpack(&buffers.packed[..length as usize], &mut buffers.words);
        let mut confine = || {
            scheduling.restore()?;
            confine(ruleset, confinement.signals.as_mut())
        };
        let mut failure = 0;
        // SAFETY: only the new process calls this.
        let mut exec = || failure = unsafe { image.exec(streams, &mut confine) };
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PARENT;
        // SAFETY: this process stands still for as long as the new one uses its memory.
        let reply = match unsafe { clone(flags, &mut buffers.stack, &mut exec) } {
            Ok(pid) => [pid.as_raw_nonzero().get(), failure],
            Err(error) => [0, error.raw_os_error().unwrap_or(libc::EAGAIN)],
        };
        // SAFETY: the descriptors have no other owner, and the reply is a live array.
        unsafe {
            for &descriptor in descriptors {
                libc::close(descriptor);
            }
            libc::write(socket, reply.as_ptr().cast(), size_of_val(&reply));
        }
    }
}

fn confine(ruleset: Option<RawFd>, signals: Option<&mut SignalFilter>) -> io::Result<()> {
    // SAFETY: neither call reads memory.
    let failed = unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) < 0
            || matches!(ruleset, Some(fd) if libc::syscall(libc::SYS_landlock_restrict_self, fd, 0) < 0)
    };
    match failed {
        true => Err(io::Error::last_os_error()),
        false => signals.map_or(Ok(()), SignalFilter::apply),
    }
}

fn new_stack() -> Box<[MaybeUninit<u128>]> {
    Box::new_uninit_slice(STACK_BYTES / size_of::<u128>())
}

/// Calls `work` in a new process, which then ends.
///
/// # Safety
/// This process has one thread, and does not use any memory that `flags` shares while `work` runs.
unsafe fn clone(
    flags: c_int,
    stack: &mut [MaybeUninit<u128>],
    mut work: &mut dyn FnMut(),
) -> io::Result<Pid> {
    extern "C" fn begin(work: *mut c_void) -> c_int {
        // SAFETY: this is the pointer that is passed below.
        unsafe { (*work.cast::<&mut dyn FnMut()>())() };
        0
    }
    let top = stack.as_mut_ptr_range().end.cast();
    // SAFETY: as the caller promises.
    let id = unsafe { libc::clone(begin, top, flags, (&raw mut work).cast()) };
    Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)
}

/// Waits for a child that has no exit signal.
fn reap(pid: Pid) {
    let any_kind = rustix::process::WaitOptions::from_bits_retain(libc::__WALL as u32);
    let _ = retry_on_intr(|| rustix::process::waitpid(Some(pid), any_kind));
}
