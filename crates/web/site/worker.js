// Runs the wasm engine. The first message is the compiled module, and each later one a request.

const PROGRESS_MILLISECONDS = 100;
let lastProgress = -Infinity;
let engine;

// The memory may grow during any call, so each view is made afresh.
const view = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length);
const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

// Every board that is made gets through, but only some of the counts of a search.
function progress(address, length) {
  const news = parse(view(address, length));
  if (news.made || performance.now() - lastProgress >= PROGRESS_MILLISECONDS) {
    lastProgress = performance.now();
    postMessage({ news });
  }
}

function answer(instance, request) {
  [engine, lastProgress] = [instance.exports, -Infinity];
  const buffer = (length) => view(engine.puzzlekit_buffer(length), length);
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  buffer(bytes.length).set(bytes);
  return parse(buffer(engine.puzzlekit_answer()));
}

onmessage = ({ data: module }) => {
  const instance = WebAssembly.instantiate(module, { page: { progress } });
  onmessage = async ({ data: request }) => {
    try {
      postMessage({ answer: answer(await instance, request) });
    } catch (error) {
      postMessage({ crash: String(error) });
    }
  };
};
