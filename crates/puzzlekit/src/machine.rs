//! How much memory this process can have: for a default [limit](crate::search::Budget::with_memory).

/// Assumed where the system tells nothing.
const ASSUMED_MEMORY: u64 = 2 << 30;

/// Half of what this process could get: the machine's memory, or its cgroup's, or its own cap.
///
/// ```
/// let budget = puzzlekit::search::Budget::unlimited().with_memory(puzzlekit::machine::default_memory_limit());
/// assert!(budget.memory() > Some(0));
/// ```
pub fn default_memory_limit() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let limits = [Some(system.total_memory()), cgroup_limit(), address_space_cap()];
    let least = limits.into_iter().flatten().filter(|&bytes| bytes > 0).min();
    usize::try_from(least.unwrap_or(ASSUMED_MEMORY) / 2).unwrap_or(usize::MAX / 2)
}

#[cfg(target_os = "linux")]
fn cgroup_limit() -> Option<u64> {
    cgroup_limit_of(&procfs::process::Process::myself().ok()?)
}

/// The least limit from the process's own cgroup up to the root, under version 1 or 2.
#[cfg(target_os = "linux")]
fn cgroup_limit_of(process: &procfs::process::Process) -> Option<u64> {
    let (groups, mounts) = (process.cgroups().ok()?.0, process.mountinfo().ok()?.0);
    let limit = |mount: &procfs::process::MountInfo| {
        let (controller, file) = match mount.fs_type.as_str() {
            "cgroup2" => (None, "memory.max"),
            "cgroup" => (Some("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let own = groups.iter().find(|group| match controller {
            Some(name) => group.controllers.iter().any(|known| known == name),
            None => group.hierarchy == 0,
        })?;
        let path = std::path::Path::new(&own.pathname).strip_prefix(&mount.root).ok()?;
        let read = |group| std::fs::read_to_string(mount.mount_point.join(group).join(file)).ok();
        path.ancestors().filter_map(|group| read(group)?.trim().parse().ok()).min()
    };
    mounts.iter().filter_map(limit).min()
}

#[cfg(not(target_os = "linux"))]
fn cgroup_limit() -> Option<u64> {
    None
}

/// What `ulimit -v` and `ulimit -d` allow, if either is set.
#[cfg(unix)]
pub fn address_space_cap() -> Option<u64> {
    let caps = [rlimit::Resource::AS, rlimit::Resource::DATA].map(|cap| cap.get_soft().ok());
    caps.into_iter().flatten().filter(|&bytes| bytes != rlimit::INFINITY).min()
}

/// What `ulimit` allows, which this system lacks.
#[cfg(not(unix))]
pub fn address_space_cap() -> Option<u64> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs;

    /// The limit of a process with this `cgroup` file, where the group `root` is mounted as `kind`.
    fn limit(cgroup: &str, root: &str, kind: &str, files: &[(&str, &str)]) -> Option<u64> {
        let folder = tempfile::tempdir().unwrap();
        let mount = folder.path().join("sys");
        let mounts = format!("30 20 0:26 {root} {} rw - {kind} none rw\n", mount.display());
        for (name, text) in [("1/cgroup", cgroup), ("1/mountinfo", &mounts)].iter().chain(files) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let process = procfs::process::Process::new_with_root(folder.path().join("1")).unwrap();
        super::cgroup_limit_of(&process)
    }

    #[test]
    fn the_limit_is_the_least_on_the_way_from_the_own_cgroup_to_the_root() {
        let job = [
            ("sys/job/memory.max", "4096\n"),
            ("sys/job/step/memory.max", "max\n"),
            ("sys/job/small/memory.max", "512\n"),
        ];
        assert_eq!(limit("0::/job/step\n", "/", "cgroup2", &job), Some(4096));
        assert_eq!(limit("0::/job/small\n", "/", "cgroup2", &job), Some(512));
        assert_eq!(limit("0::/other\n", "/", "cgroup2", &job), None);

        let groups = "5:cpu:/\n4:memory:/docker/a\n0::/\n";
        let on_host = [("sys/docker/a/memory.limit_in_bytes", "1024\n")];
        assert_eq!(limit(groups, "/", "cgroup", &on_host), Some(1024));
        let in_container = [("sys/memory.limit_in_bytes", "2048\n")];
        assert_eq!(limit(groups, "/docker/a", "cgroup", &in_container), Some(2048));
    }
}
