// What ordinary programs need from macOS, whatever the confinement.

const each = (filter: string, names: string[]): string => names.map((name) => `(${filter} "${name}")`).join(" ");

const SERVICES = [
  // Users, groups and their temporary folders.
  "system.opendirectoryd.libinfo",
  "system.opendirectoryd.membership",
  "bsd.dirhelper",
  // Logs, notice of a new time zone, and power state.
  "logd",
  "system.logger",
  "system.notification_center",
  "PowerManagement.control",
  // Preferences and fonts, which Java and Apple's tools read as they start.
  "cfprefsd.agent",
  "cfprefsd.daemon",
  "fonts",
  "FontObjectsServer",
  // The list of network interfaces and proxies.
  "SystemConfiguration.configd",
];
const ONLINE_SERVICES = ["dnssd.service", "SystemConfiguration.DNSConfiguration", "networkd", "ocspd"];
const services = (names: string[]): string =>
  `(allow mach-lookup ${names.map((name) => `(global-name "com.apple.${name}")`).join(" ")})`;

/** Not all of `kern`: `kern.procargs2` gives the variables of any of the user's processes, and the agent's hold keys. */
const KERNEL_FACTS = [
  "hw.",
  "machdep.",
  "vm.loadavg",
  "sysctl.proc_",
  "net.routetable.",
  "security.mac.lockdown_mode_state",
  "kern.os",
  "kern.max",
  "kern.tcsm_",
  "kern.proc.pid.",
  "kern.proc.pgrp.",
  "kern.ipc.somaxconn",
  "kern.argmax",
  "kern.boottime",
  "kern.hostname",
  "kern.ngroups",
  "kern.secure_kernel",
  "kern.usrstack",
  "kern.version",
];

export const SYSTEM_RULES = [
  "(allow process-fork process-exec)",
  "(allow signal process-info* mach-priv-task-port (target same-sandbox))",
  "(allow ipc-posix-sem ipc-posix-shm)",
  "(allow user-preference-read)",
  services(SERVICES),
  '(allow mach-lookup (local-name "com.apple.cfprefsd.agent"))',
  `(allow sysctl-read ${each("sysctl-name-prefix", KERNEL_FACTS)})`,
  // Java and V8 ask about the processor through calls that count as writes.
  `(allow sysctl-write ${each("sysctl-name", ["kern.grade_cputype", "kern.tcsm_enable"])})`,
  '(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))',
  "(allow iokit-get-properties)",
  "(allow system-socket (require-all (socket-domain AF_SYSTEM) (socket-protocol 2)))",
  // F_MAKECOMPRESSED and F_TRANSFEREXTENTS change a file that is open only for reading.
  "(deny system-fcntl (fcntl-command 80 110))",
];

/** Go, Cargo and pip have the system check a certificate, also through the proxy. It may fetch an address that one names. */
export const CERTIFICATE_RULE = services(["trustd.agent", "SecurityServer"]);

export const ONLINE_RULES = ["(allow network* system-socket)", CERTIFICATE_RULE, services(ONLINE_SERVICES)];

const TERMINALS = '(regex #"^/dev/ttys[0-9]+$")';
const DEVICES = each(
  "literal",
  ["null", "zero", "random", "urandom", "tty", "ptmx", "dtracehelper", "stdin", "stdout", "stderr"].map(
    (name) => `/dev/${name}`,
  ),
);

/** These follow the rules for paths, so that they hold even where the whole disk is hidden or writable. */
export const DEVICE_RULES = [
  `(allow file-read* file-write-data file-ioctl ${DEVICES} (subpath "/dev/fd"))`,
  "(allow pseudo-tty)",
  `(allow file-read-metadata file-ioctl ${TERMINALS})`,
  // The user's other terminals stay closed. One that a command made carries this extension.
  `(deny file-read-data file-write-data ${TERMINALS})`,
  `(allow file-read-data file-write-data file-write* (require-all ${TERMINALS} (extension "com.apple.sandbox.pty")))`,
  // It would type into the user's shell.
  "(deny file-ioctl (ioctl-command TIOCSTI))",
];
