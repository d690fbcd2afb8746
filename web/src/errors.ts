// Hearing of the GPU's errors. wgpu assigns `onuncapturederror`, which Safari 26 lacks. Every browser
// has the event.

export function listenForGpuErrors(): void {
  Object.defineProperty(GPUDevice.prototype, "onuncapturederror", {
    set(this: GPUDevice, listener: (event: GPUUncapturedErrorEvent) => void) {
      this.addEventListener("uncapturederror", listener);
    },
  });
}
