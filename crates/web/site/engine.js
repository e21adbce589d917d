// The page's side of the workers that run the engine.

let module;
let workerAddress;

async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

// Fetches all that any worker will need, so that the page makes no request later.
export async function loadEngine() {
  const [wasm, script] = await Promise.all([download("engine.wasm"), download("worker.js")]);
  module = await WebAssembly.compile(wasm);
  workerAddress = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

// One worker, which answers requests in order.
export class Engine {
  #worker = null;
  #waiting = [];

  // Resolves to the answer, which may be an { error }, or to { stopped: true }.
  ask(request, onProgress = () => {}) {
    this.#worker ??= this.#start();
    this.#worker.postMessage(request);
    return new Promise((resolve) => this.#waiting.push({ resolve, onProgress }));
  }

  // A search cannot be interrupted from outside, so its worker goes with it.
  stop(answer = { stopped: true }) {
    if (this.#waiting.length === 0) return;
    this.#worker.terminate();
    this.#worker = null;
    for (const { resolve } of this.#waiting.splice(0)) resolve(answer);
  }

  #start() {
    const worker = new Worker(workerAddress);
    const crash = (cause) => this.stop({ error: `The engine failed, perhaps for lack of memory (${cause}).` });
    worker.postMessage(module);
    worker.onerror = (event) => crash(event.message);
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.crash) crash(data.crash);
      else if (data.answer) this.#waiting.shift().resolve(data.answer);
      else this.#waiting[0].onProgress(data.news);
    };
    return worker;
  }
}
