const [LOAD_WORD, IF_EQUAL, IF_AT_LEAST, IF_ANY_BIT, RETURN] = [0x20, 0x15, 0x35, 0x45, 0x06];
const [NUMBER_OFFSET, ARCHITECTURE_OFFSET, FIRST_ARGUMENT_OFFSET] = [0, 4, 16];
const ALLOW = 0x7fff0000;
/** Fails the call with ENOSYS, which programs take for an older kernel and work around. */
const REFUSE = 0x00050000 | 38;
const FIRST_X32_CALL = 0x40000000;
const AF_VSOCK = 40;
const CLONE_NEWUSER = 0x10000000;
/** These have one number everywhere. A filter cannot inspect their arguments, so they could be used to bypass it. */
const [IO_URING_SETUP, CLONE3] = [425, 435];

const ARCHITECTURES = new Map([
  ['x64', { id: 0xc000003e, socket: 41, clone: 56, unshare: 272, keyring: [248, 249, 250] }],
  ['arm64', { id: 0xc00000b7, socket: 198, clone: 220, unshare: 97, keyring: [217, 218, 219] }],
]);

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

/**
 * A seccomp program that closes what namespaces leave open: the kernel keyring, which may hold the owner's keys,
 * sockets to a virtual machine's host, and new user namespaces, in which a plugin could mount file systems.
 * Undefined on other processors.
 */
export function syscallFilter(): Buffer | undefined {
  const calls = ARCHITECTURES.get(process.arch);
  if (!calls) return undefined;
  return assemble([
    load(ARCHITECTURE_OFFSET),
    [IF_EQUAL, 1, 0, calls.id],
    finish(REFUSE),
    load(NUMBER_OFFSET),
    ...refuse(IF_AT_LEAST, FIRST_X32_CALL),
    ...[...calls.keyring, IO_URING_SETUP, CLONE3].flatMap((call) => refuse(IF_EQUAL, call)),
    ...refuseByArgument(calls.socket, IF_EQUAL, AF_VSOCK),
    ...refuseByArgument(calls.clone, IF_ANY_BIT, CLONE_NEWUSER),
    ...refuseByArgument(calls.unshare, IF_ANY_BIT, CLONE_NEWUSER),
    finish(ALLOW),
  ]);
}

function refuseByArgument(call: number, test: number, operand: number): Instruction[] {
  const check = [load(FIRST_ARGUMENT_OFFSET), ...refuse(test, operand), finish(ALLOW)];
  return [[IF_EQUAL, 0, check.length, call], ...check];
}

function refuse(test: number, operand: number): Instruction[] {
  return [[test, 0, 1, operand], finish(REFUSE)];
}

function load(offset: number): Instruction {
  return [LOAD_WORD, 0, 0, offset];
}

function finish(verdict: number): Instruction {
  return [RETURN, 0, 0, verdict];
}

function assemble(program: readonly Instruction[]): Buffer {
  const words = program.flatMap(([code, ifTrue, ifFalse, operand]) => [
    code | (ifTrue << 16) | (ifFalse << 24),
    operand,
  ]);
  return Buffer.from(Uint32Array.from(words).buffer);
}
