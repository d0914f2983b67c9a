// Runs a test program built for wasm32, giving it the two functions of board.h that reach outside.
import { readFileSync, writeSync } from "node:fs";

const env = {
  board_write(/** @type {number} */ text) {
    const bytes = new Uint8Array(instance.exports.memory.buffer, text);
    writeSync(1, bytes.subarray(0, bytes.indexOf(0)));
  },
  board_exit: process.exit,
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { env });
process.exit(instance.exports.main());
