// Passes requests to the WebAssembly module, whose side of this is src/wasm.rs.

/**
 * @typedef {object} Library
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => number} answer
 * @property {() => number} reply_length
 */

async function load() {
  const response = await fetch(new URL('pegwise.wasm', import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error('pegwise.wasm could not be loaded');
  // Streaming would need the host to know the file's media type.
  const imports = { page: { milliseconds: () => performance.now() } };
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  return /** @type {Library} */ (instance.exports);
}

const loaded = load();
// The failure is reported with the first request.
loaded.catch(() => {});

addEventListener('message', async ({ data }) => {
  try {
    const library = await loaded;
    const request = new TextEncoder().encode(data);
    // Each call may grow the memory, which replaces its buffer.
    const requestAt = library.reserve(request.length) >>> 0;
    new Uint8Array(library.memory.buffer, requestAt).set(request);
    const replyAt = library.answer() >>> 0;
    const reply = new Uint8Array(library.memory.buffer, replyAt, library.reply_length());
    postMessage({ reply: new TextDecoder().decode(reply) });
  } catch (error) {
    postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
});
