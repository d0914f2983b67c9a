// Runs the race in WebAssembly, giving it a clock and the two functions of board.h that reach outside.
import { readFileSync, writeSync } from "node:fs";

const env = {
  nanoseconds: () => performance.now() * 1e6,
  board_write(/** @type {number} */ text) {
    const bytes = new Uint8Array(instance.exports.memory.buffer, text);
    writeSync(1, bytes.subarray(0, bytes.indexOf(0)));
  },
  board_exit: process.exit,
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { env });
process.exit(instance.exports.main());
