// How many pixels the canvas has. eframe asks a `ResizeObserver`, whose exact answer Safari lacks,
// and Chrome gets wrong while it plays a phone.

const EXACT = "devicePixelContentBoxSize";

export function countDevicePixels(): void {
  const exact = Object.getOwnPropertyDescriptor(ResizeObserverEntry.prototype, EXACT)?.get;
  Object.defineProperty(ResizeObserverEntry.prototype, EXACT, {
    get(this: ResizeObserverEntry): ResizeObserverSize[] {
      const { width, height } = this.contentRect;
      const [inlineSize, blockSize] = [width * devicePixelRatio, height * devicePixelRatio];
      const told: ResizeObserverSize | undefined = exact?.call(this)[0];
      if (told && Math.abs(told.inlineSize - inlineSize) <= 1) return [told];
      return [Object.setPrototypeOf({ inlineSize, blockSize }, ResizeObserverSize.prototype)];
    },
  });
}
