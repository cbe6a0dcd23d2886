// The sandbox's helper program, `dist/bin/codex-sandbox`, which the build writes from this file.
//
// Node cannot fork, and a process with threads cannot join a user namespace. A Node process for each sandbox would also
// cost 40 MB and 40 ms. So the helper is the least program that can do those things for us: it makes the system calls
// that the agent sends it, and holds no logic of its own.
import { type Architecture, type Syscall, syscallNumber, words } from "@codex/host";

/** The helper reads batches from this socket, and answers on it. */
export const CONTROL = 3;
/** Open files travel on this socket, in both directions. */
export const FILES = 4;

const CODE_ADDRESS = 0x400000;
/** The start-up steps lie this far into the file, and so into their page. */
const STEPS_OFFSET = 0x200;
const FIRST_STEP = 0x500000 + STEPS_OFFSET;
export const BATCH_ADDRESS = 0x501000;
/** Twice what Linux allows for a program's arguments. Pages that no batch touches cost nothing. */
export const MAX_BATCH_BYTES = 4 * 1024 * 1024;

/**
 * A step is one system call. Its fields are the call's number, the addresses that six arguments are read from, the
 * address for the result, and the step that follows a positive, a zero and a negative result.
 */
export const STEP = { bytes: 88, result: 56, ifPositive: 64, ifZero: 72, ifNegative: 80 };

/** The loop that runs steps: each instruction's bytes, and its source. A test assembles the source and compares. */
export const LOOP: Record<Architecture, [bytes: string, source: string][]> = {
  x64: [
    ["bb00025000", `mov ebx, ${FIRST_STEP}`],
    ["488b03", "next: mov rax, [rbx]"],
    ["488b7b08", "mov rdi, [rbx+8]"],
    ["488b7310", "mov rsi, [rbx+16]"],
    ["488b5318", "mov rdx, [rbx+24]"],
    ["4c8b5320", "mov r10, [rbx+32]"],
    ["4c8b4328", "mov r8, [rbx+40]"],
    ["4c8b4b30", "mov r9, [rbx+48]"],
    ["488b3f", "mov rdi, [rdi]"],
    ["488b36", "mov rsi, [rsi]"],
    ["488b12", "mov rdx, [rdx]"],
    ["4d8b12", "mov r10, [r10]"],
    ["4d8b00", "mov r8, [r8]"],
    ["4d8b09", "mov r9, [r9]"],
    ["0f05", "syscall"],
    ["488b4b38", `mov rcx, [rbx+${STEP.result}]`],
    ["488901", "mov [rcx], rax"],
    ["4885c0", "test rax, rax"],
    ["488b4b40", `mov rcx, [rbx+${STEP.ifPositive}]`],
    ["480f444b48", `cmovz rcx, [rbx+${STEP.ifZero}]`],
    ["480f484b50", `cmovs rcx, [rbx+${STEP.ifNegative}]`],
    ["4889cb", "mov rbx, rcx"],
    ["ebb4", "jmp next"],
  ],
  arm64: [
    ["130aa0d2", `mov x19, #${FIRST_STEP - STEPS_OFFSET}`],
    ["73020891", `add x19, x19, #${STEPS_OFFSET}`],
    ["680240a9", "next: ldp x8, x0, [x19]"],
    ["610a41a9", "ldp x1, x2, [x19, #16]"],
    ["631242a9", "ldp x3, x4, [x19, #32]"],
    ["655243a9", "ldp x5, x20, [x19, #48]"],
    ["000040f9", "ldr x0, [x0]"],
    ["210040f9", "ldr x1, [x1]"],
    ["420040f9", "ldr x2, [x2]"],
    ["630040f9", "ldr x3, [x3]"],
    ["840040f9", "ldr x4, [x4]"],
    ["a50040f9", "ldr x5, [x5]"],
    ["010000d4", "svc #0"],
    ["800200f9", "str x0, [x20]"],
    ["692a44a9", `ldp x9, x10, [x19, #${STEP.ifPositive}]`],
    ["6b2a40f9", `ldr x11, [x19, #${STEP.ifNegative}]`],
    ["1f0000f1", "cmp x0, #0"],
    ["4901899a", "csel x9, x10, x9, eq"],
    ["73b1899a", "csel x19, x11, x9, lt"],
    ["efffff17", "b next"],
  ],
};

const STEP_NAMES = ["showPid", "greet", "readLength", "readBatch", "readEntry", "exit"] as const;
type StepName = (typeof STEP_NAMES)[number];

/** The address of a step that every helper has. */
export function builtInStep(name: StepName): number {
  return FIRST_STEP + STEP_NAMES.indexOf(name) * STEP.bytes;
}

/** A helper greets the agent, and then runs batches until the agent hangs up. A batch ends at `readLength`. */
function startUpSteps(architecture: Architecture): Buffer {
  const MSG_WAITALL = 0x100;
  const cells: number[] = [];
  const cell = (value: number): number => FIRST_STEP + STEP_NAMES.length * STEP.bytes + (cells.push(value) - 1) * 8;
  const [zero, one, eight, control, waitAll] = [cell(0), cell(1), cell(8), cell(CONTROL), cell(MSG_WAITALL)];
  const [length, ignored] = [cell(0), cell(0)];
  const exit = builtInStep("exit");
  const step = (name: Syscall, args: number[], next: StepName): Buffer => {
    const addresses = Array.from({ length: 6 }, (_, index) => args[index] ?? zero);
    return words(syscallNumber(name, architecture) ?? -1, ...addresses, ignored, builtInStep(next), exit, exit);
  };
  const steps: Record<StepName, Buffer> = {
    // The kernel adds the sender's pid to this byte, as the agent's own namespace numbers it.
    showPid: step("write", [cell(FILES), cell(zero), one], "greet"),
    greet: step("write", [control, cell(zero), one], "readLength"),
    readLength: step("recvfrom", [control, cell(length), eight, waitAll], "readBatch"),
    readBatch: step("recvfrom", [control, cell(BATCH_ADDRESS), length, waitAll], "readEntry"),
    // The batch's first step is read into this step's own successor. It comes last, so half a batch never runs.
    readEntry: step("recvfrom", [control, cell(builtInStep("readEntry") + STEP.ifPositive), eight, waitAll], "exit"),
    exit: step("exit_group", [], "exit"),
  };
  return Buffer.concat([...STEP_NAMES.map((name) => steps[name]), words(...cells)]);
}

/** A static ELF executable. Its code cannot be written, and its data cannot be executed. */
export function helperExecutable(architecture: Architecture): Buffer {
  const [HEADER_BYTES, SEGMENT_BYTES, SEGMENTS] = [64, 56, 3];
  const [PT_LOAD, PT_GNU_STACK, READ_EXECUTE, READ_WRITE, PAGE] = [1, 0x6474e551, 5, 6, 0x10000];
  const codeOffset = HEADER_BYTES + SEGMENTS * SEGMENT_BYTES;
  const steps = startUpSteps(architecture);
  const file = Buffer.concat([Buffer.alloc(STEPS_OFFSET), steps]);

  // 64 bits, little-endian, version 1.
  file.write("\x7fELF\x02\x01\x01", "latin1");
  file.writeUInt16LE(2, 16); // An executable with fixed addresses.
  file.writeUInt16LE({ x64: 62, arm64: 183 }[architecture], 18);
  file.writeUInt32LE(1, 20);
  words(CODE_ADDRESS + codeOffset, HEADER_BYTES).copy(file, 24);
  for (const [index, size] of [HEADER_BYTES, SEGMENT_BYTES, SEGMENTS].entries())
    file.writeUInt16LE(size, 52 + index * 2);

  const segment = (type: number, rights: number, offset: number, address: number, ...sizes: number[]): Buffer =>
    words(type + rights * 2 ** 32, offset, address, address, ...sizes, PAGE);
  Buffer.concat([
    segment(PT_LOAD, READ_EXECUTE, 0, CODE_ADDRESS, STEPS_OFFSET, STEPS_OFFSET),
    segment(PT_LOAD, READ_WRITE, STEPS_OFFSET, FIRST_STEP, steps.length, BATCH_ADDRESS + MAX_BATCH_BYTES - FIRST_STEP),
    segment(PT_GNU_STACK, READ_WRITE, 0, 0, 0, 0),
    Buffer.from(LOOP[architecture].map(([bytes]) => bytes).join(""), "hex"),
  ]).copy(file, HEADER_BYTES);
  return file;
}
