// Compiling kernels in the background. wgpu knows only `createComputePipeline`, during which a
// browser draws nothing, so it is given a stand-in whose pipeline is made without waiting.

/** What each stand-in stands for. One that is used before its time is made at once after all. */
const pipelines = new WeakMap<GPUComputePipeline, () => GPUComputePipeline>();
let unfinished = 0;

export function isCompiling(): boolean {
  return unfinished > 0;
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
    unfinished++;
    this.createComputePipelineAsync(descriptor)
      .then((pipeline) => {
        made ??= pipeline;
      })
      // Its first use fails again, and the program hears of that.
      .catch(() => {})
      .finally(() => unfinished--);
    return standIn;
  };

  const { setPipeline } = GPUComputePassEncoder.prototype;
  GPUComputePassEncoder.prototype.setPipeline = function (standIn) {
    return setPipeline.call(this, pipelines.get(standIn)?.() ?? standIn);
  };
}
