// Runs probe.c as WebAssembly, and stands in for the board.
import { readFileSync } from "node:fs";

function print(address) {
  const memory = new Uint8Array(instance.exports.memory.buffer);
  process.stdout.write(memory.slice(address, memory.indexOf(0, address)));
}

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { env: { board_print: print } });
process.exitCode = instance.exports.main();
