use crate::model::Key;
use crate::system::lock;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

/// Makes each value once. A thread that wants one in the making waits for that one alone.
pub struct Memo<T>(Mutex<HashMap<Key, Arc<OnceLock<T>>>>);

impl<T: Clone> Memo<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub fn get(&self, key: Key, make: impl FnOnce() -> T) -> T {
        let slot = lock(&self.0).entry(key).or_default().clone();
        slot.get_or_init(make).clone()
    }
}
