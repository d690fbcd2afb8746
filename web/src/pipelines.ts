// Compiling kernels in the background. wgpu knows only `createComputePipeline`, during which a
// browser draws nothing, so it is given a stand-in whose pipeline is made without waiting.

import { setText } from "./elements";

/** With all at once in its queue, the browser would draw nothing either. */
const MOST_AT_ONCE = Math.min(6, navigator.hardwareConcurrency);

/** What each stand-in stands for. One that is used before its turn is made at once after all. */
const pipelines = new WeakMap<GPUComputePipeline, () => GPUComputePipeline>();
const waiting: (() => Promise<void>)[] = [];
let running = 0;

export function kernelsLeft(): number {
  return running + waiting.length;
}

async function work(): Promise<void> {
  running++;
  for (let compile = waiting.shift(); compile; compile = waiting.shift()) {
    // It shows only while the page is still covered, as when it opens with the arena.
    setText("stage", `Compiling… ${kernelsLeft()} left`);
    // One that fails does so again at its first use, and the program hears of that.
    await compile().catch(() => {});
  }
  running--;
}

export function compileInBackground(): void {
  const { createComputePipeline } = GPUDevice.prototype;
  GPUDevice.prototype.createComputePipeline = function (descriptor) {
    const standIn = {} as GPUComputePipeline;
    let made: GPUComputePipeline | undefined;
    pipelines.set(standIn, () => {
      made ??= createComputePipeline.call(this, descriptor);
      return made;
    });
    waiting.push(async () => {
      made ??= await this.createComputePipelineAsync(descriptor);
    });
    if (running < MOST_AT_ONCE) work();
    return standIn;
  };

  const { setPipeline } = GPUComputePassEncoder.prototype;
  GPUComputePassEncoder.prototype.setPipeline = function (standIn) {
    return setPipeline.call(this, pipelines.get(standIn)?.() ?? standIn);
  };
}
