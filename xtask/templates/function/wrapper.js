// Values cross as 32-bit words, in a region of the module's memory.
let compiled, idleInstance, words, bytes, at;

function call(values, types, resultType) {
  const instance = idleInstance ?? instantiate();
  // A panic may leave the heap broken, so only a call that returns gives its instance back.
  idleInstance = null;
  const size = types.reduce((sum, type, i) => sum + type.size(values[i]), 0);
  const start = instance.reserve(size);
  types.forEach((type, i) => type.write(values[i]));
  instance.call(start);
  idleInstance = instance;
  return resultType.read();
}

function instantiate() {
  let start = 0, capacity = 0;
  function reserve(size) {
    if (size > capacity) {
      const pages = Math.ceil(Math.max(size, 2 * capacity) / 16384);
      start = memory.grow(pages) * 65536;
      capacity = pages * 16384;
    }
    words = new Int32Array(memory.buffer, start, size);
    bytes = Buffer.from(memory.buffer, start, 4 * size);
    at = 0;
    return start;
  }
  function throw_message() {
    throw new Error(readString());
  }
  compiled ??= new WebAssembly.Module(unpack(Buffer.from(packedModule, "base64")));
  const { exports } = new WebAssembly.Instance(compiled, { host: { reserve, throw_message } });
  const memory = exports.memory;
  return { reserve, call: exports.call };
}

function readString() {
  const length = words[at++], start = 4 * at;
  at += Math.ceil(length / 4);
  return bytes.toString("utf8", start, start + length);
}

function refuse(value, wanted) {
  throw new TypeError(`wanted ${wanted}, found ${value} (${typeof value})`);
}

// An LZ4 block: each step has some literal bytes, and then repeats earlier output.
function unpack(packed) {
  const output = [];
  let next = 0;
  function count(sum) {
    if (sum === 15) do sum += packed[next]; while (packed[next++] === 255);
    return sum;
  }
  for (;;) {
    const step = packed[next++];
    for (let i = count(step >> 4); i > 0; i--) output.push(packed[next++]);
    if (next >= packed.length) return new Uint8Array(output);
    const back = packed[next++] + 256 * packed[next++];
    for (let i = 4 + count(step & 15); i > 0; i--) output.push(output[output.length - back]);
  }
}
