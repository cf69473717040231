import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { optPrograms } from './opt-programs.js';
import { entriesLike, type Trace, trace, traceAll } from './paths.js';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store', '/sys/devices/system/cpu'];
/** What the package manager generates for fonts, Ghostscript and TeX. */
const GENERATED_FILES = ['/var/cache/fontconfig', '/var/lib/ghostscript', '/var/lib/texmf'];

/**
 * What programs need of /etc, by name. A root host's jail would pass every permission check on the rest, and even
 * files that all may read, such as `environment` and `npmrc`, hold tokens.
 */
const SHARED_SETTINGS = anyOf(
  /alternatives|group|ld\.so\.cache|ld-musl-.+|os-release|debian_version|passwd|protocols|services/,
  /ca-certificates|crypto-policies|gnutls/,
  /locale\.alias|localtime|timezone|papersize|paperspecs|magic|mime\.types|fonts/,
  /chromium\.d|ghostscript|groff|ImageMagick-\d+|java(-.+)?|libreoffice|matplotlibrc|texmf/,
);
const CERTIFICATES = [
  '/etc/ssl/certs',
  '/etc/ssl/cert.pem',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/openssl.cnf',
  '/etc/pki/ca-trust',
  '/etc/pki/tls/certs',
  '/etc/pki/tls/cert.pem',
  '/etc/pki/tls/openssl.cnf',
];

const systemFilesByPath = new Map<string, Trace[]>();

/** What every jail shows, given the host's PATH. It is listed once. */
export function systemFiles(searchPath = ''): Trace[] {
  const files =
    systemFilesByPath.get(searchPath) ??
    traceAll([
      ...SYSTEM_FOLDERS,
      ...GENERATED_FILES,
      ...entriesLike('/etc', SHARED_SETTINGS),
      ...CERTIFICATES,
      ...optPrograms(searchPath),
    ]);
  systemFilesByPath.set(searchPath, files);
  return files;
}

function anyOf(...names: RegExp[]): RegExp {
  return new RegExp(`^(${names.map(({ source }) => source).join('|')})$`);
}

export function hostNetworkFiles(): Trace[] {
  return traceAll(['/etc/hosts', '/etc/resolv.conf', '/etc/nsswitch.conf', '/etc/gai.conf']);
}

/** The sockets of X11, Wayland, PulseAudio and PipeWire. The session bus is not among them: it can start programs. */
export function desktopFiles(env: Record<string, string>): Trace[] {
  const { DISPLAY = '', PULSE_SERVER = '', WAYLAND_DISPLAY = 'wayland-0', XDG_RUNTIME_DIR = '/nonexistent' } = env;
  const sockets = [
    `/tmp/.X11-unix/X${/^(?:unix)?:(\d+)/.exec(DISPLAY)?.[1]}`,
    PULSE_SERVER.replace(/^unix:/, ''),
    ...[WAYLAND_DISPLAY, 'pulse/native', 'pipewire-0'].map((name) => resolve(XDG_RUNTIME_DIR, name)),
  ];
  return [
    ...traceAll(sockets).filter(({ real }) => statSync(real).isSocket()),
    ...traceAll([xAuthority(env) ?? '']),
    ...traceAll(['/etc/alsa', '/etc/asound.conf', '/etc/machine-id', '/etc/pulse/client.conf']),
  ];
}

export function xAuthority({ XAUTHORITY, HOME = '' }: Record<string, string>): string | undefined {
  const path = XAUTHORITY ?? join(HOME, '.Xauthority');
  return trace(path) && statSync(path).isFile() ? path : undefined;
}
