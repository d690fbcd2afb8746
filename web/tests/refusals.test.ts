// What a browser lacks or refuses, with Chromium standing in for Safari and for a small GPU.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SMALL, scratch, setUp, stranger, summary, visit } from "./visitor";

setUp();

test("a GPU's errors are heard without `onuncapturederror`", async () => {
  const context = await stranger({}, () => {
    // The blank page that a tab starts with has no WebGPU.
    if (!isSecureContext) return;
    Reflect.deleteProperty(GPUDevice.prototype, "onuncapturederror");
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await requestDevice.call(this, descriptor);
      addEventListener("misuse", () => {
        device.createBuffer({ size: 4, usage: 0 });
        device.queue.submit([]);
      });
      return device;
    };
  });
  const tab = await visit(SMALL, context);
  await tab.page.evaluate(() => dispatchEvent(new Event("misuse")));
  await tab.notice(/Restored the last snapshot, because the GPU failed: .*usage/i);
});

/** No buffer of 16 MiB or more finds memory. As in the standard, the error comes later, and the buffer is invalid. */
function shrinkGpu(): void {
  if (!isSecureContext) return;
  const { createBuffer, pushErrorScope, popErrorScope } = GPUDevice.prototype;
  const scopes: { filter: GPUErrorFilter; error?: GPUError }[] = [];
  GPUDevice.prototype.pushErrorScope = function (filter) {
    scopes.push({ filter });
    return pushErrorScope.call(this, filter);
  };
  GPUDevice.prototype.popErrorScope = async function () {
    const staged = scopes.pop()?.error;
    const real = await popErrorScope.call(this);
    return staged ?? real;
  };
  GPUDevice.prototype.createBuffer = function (descriptor) {
    if (descriptor.size < 16 << 20) return createBuffer.call(this, descriptor);
    pushErrorScope.call(this, "validation");
    const invalid = createBuffer.call(this, { ...descriptor, usage: 0 });
    popErrorScope.call(this);
    const error = new GPUOutOfMemoryError("no memory");
    const scope = scopes.filter(({ filter }) => filter === "out-of-memory").pop();
    if (scope) scope.error ??= error;
    else
      setTimeout(() =>
        this.dispatchEvent(new GPUUncapturedErrorEvent("uncapturederror", { error })),
      );
    return invalid;
  };
}

test("running out of GPU memory is called that, and costs no work", async () => {
  const tab = await visit(SMALL, await stranger({}, shrinkGpu));
  await tab.paint();
  const { hash } = await tab.world();
  summary("empty", "--size=8192x8192", "--ticks=0", "-o", scratch("huge.sand"));
  await tab.pick(scratch("huge.sand"));
  await tab.notice(/too large: the GPU ran out of memory/);
  assert.equal((await tab.world()).hash, hash);

  // The first water needs the buffers of balls, which a running world cannot wait for.
  await tab.press("4");
  await tab.click(520, 250);
  await tab.notice(/Restored the last snapshot, because the GPU failed: it ran out of memory/);
  assert.equal((await tab.world()).hash, hash);
});

test("a link that the clipboard refuses is shown, and can be copied by a click", async () => {
  const tab = await visit(SMALL);
  await tab.paint();
  const { hash } = await tab.world();
  await tab.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await tab.press("j");
  const [field, button] = [tab.page.locator("#link"), tab.page.getByText("Copy the link")];
  await button.click();
  await tab.text("#refusal", /is selected/);
  await tab.press("Control+c");
  const link = await field.inputValue();
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), link);

  await tab.page.evaluate(() => Reflect.deleteProperty(navigator.clipboard, "writeText"));
  await button.click();
  await tab.notice(/link has been copied/);
  const guest = await visit(link.replace("#", "?paused#"), tab.page.context());
  assert.equal((await guest.world()).hash, hash);
});
