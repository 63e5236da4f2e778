//! The command line, variables and limits of a new process, packed as flat bytes. Unpacking them
//! runs very little code, which keeps the spawner's memory small.

use crate::sandbox::Budget;
use rustix::process::{Resource, getrlimit};
use std::ffi::{CString, c_char};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::LazyLock;

const LIMITED: [Resource; 4] = [Resource::Stack, Resource::Fsize, Resource::Cpu, Resource::Core];
/// The most that this process may grant of each.
static CEILINGS: LazyLock<[Option<u64>; 4]> =
    LazyLock::new(|| LIMITED.map(|resource| getrlimit(resource).maximum));
/// The limits and the number of arguments come first. Then come the folder, the arguments and the
/// variables, as C strings.
const HEADER_BYTES: usize = (LIMITED.len() + 1) * size_of::<u64>();

pub type WordPointer = MaybeUninit<*const c_char>;

pub struct Image<'a> {
    numbers: &'a [[u8; size_of::<u64>()]],
    /// The folder, the arguments, null, the variables, null.
    words: &'a [WordPointer],
    first_variable: usize,
}

impl<'a> Image<'a> {
    pub fn pack(
        dir: &Path,
        argv: &[String],
        env: impl Iterator<Item = Vec<u8>>,
        budget: &Budget,
    ) -> io::Result<Vec<u8>> {
        // One byte over, so that the size alone shows that the limit was passed.
        let output = budget.output.saturating_add(1);
        // Only a backstop, for the case that the supervisor is killed too.
        let cpu = budget.cpu.as_secs() + 2;
        let limits = CEILINGS.into_iter().zip([budget.stack, output, cpu, 0]);
        let allowed = limits.map(|(ceiling, wanted)| ceiling.unwrap_or(wanted).min(wanted));
        let mut bytes: Vec<u8> =
            allowed.chain([argv.len() as u64]).flat_map(u64::to_ne_bytes).collect();
        let arguments = argv.iter().map(|word| word.clone().into_bytes());
        for word in [dir.as_os_str().as_bytes().to_vec()].into_iter().chain(arguments).chain(env) {
            bytes.extend(CString::new(word)?.as_bytes_with_nul());
        }
        Ok(bytes)
    }

    /// `packed` is what `pack` returned, and `words` has as many places as that has bytes.
    pub fn unpack(packed: &'a [u8], words: &'a mut [WordPointer]) -> Self {
        let (numbers, _) = packed[..HEADER_BYTES].as_chunks();
        let first_variable = u64::from_ne_bytes(numbers[LIMITED.len()]) as usize + 2;
        let (mut count, mut start) = (0, HEADER_BYTES);
        for end in HEADER_BYTES..packed.len() {
            if packed[end] == 0 {
                words[count] = WordPointer::new((&raw const packed[start]).cast());
                words[count + 1] = WordPointer::new(std::ptr::null());
                count += if count + 2 == first_variable { 2 } else { 1 };
                start = end + 1;
            }
        }
        words[count] = WordPointer::new(std::ptr::null());
        Self { numbers, words, first_variable }
    }

    /// Becomes the program, with `streams` as descriptor 0, 1, 2 and so on, and `confine` called
    /// last of all. Returns only if it fails, with the error's number.
    ///
    /// # Safety
    /// The caller is a new process, since descriptors 0 to 4 are replaced under their owners.
    pub unsafe fn exec(&self, streams: &[RawFd], confine: impl FnOnce() -> io::Result<()>) -> i32 {
        let checked = |status| if status < 0 { Err(io::Error::last_os_error()) } else { Ok(()) };
        // SAFETY: `unpack` set these words, to strings that outlive `self`. The supervisor keeps 0 to 4
        // open, so no stream is among them.
        let attempt = || unsafe {
            for (target, &source) in streams.iter().enumerate() {
                checked(libc::dup2(source, target as RawFd))?;
            }
            for (index, &resource) in LIMITED.iter().enumerate() {
                let limit = u64::from_ne_bytes(self.numbers[index]) as libc::rlim_t;
                let both = libc::rlimit { rlim_cur: limit, rlim_max: limit };
                let status = libc::setrlimit(resource as _, &both);
                // macOS refuses some stack sizes; there the linker sets the size.
                if !(cfg!(target_os = "macos") && resource == Resource::Stack) {
                    checked(status)?;
                }
            }
            checked(libc::setpgid(0, 0))?;
            checked(libc::chdir(self.words[0].assume_init()))?;
            confine()?;
            let (argv, envp) = (&self.words[1..], &self.words[self.first_variable..]);
            checked(libc::execve(argv[0].assume_init(), argv.as_ptr().cast(), envp.as_ptr().cast()))
        };
        attempt().err().and_then(|error| error.raw_os_error()).unwrap_or(libc::EPERM)
    }
}
