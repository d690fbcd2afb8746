// What scripts/web provides when it bundles.

declare module "*.wasm?address" {
  const address: string;
  export default address;
}

declare const WASM_BYTES: number;
