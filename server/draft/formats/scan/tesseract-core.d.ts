// The package has no types. These are the calls that tesseract.js makes.
declare module "tesseract.js-core/tesseract-core-simd-lstm.js" {
  interface Api {
    Init(folder: null, languages: string, engine: number): number;
    SetVariable(name: string, value: string): boolean;
    /** Reads `/input`. */
    SetImageFile(exifOrientation: number, angle: number): number;
    Recognize(monitor: null): number;
    GetJSONText(): string;
  }
  export default function create(options: {
    wasmBinary: Uint8Array;
    print(line: string): void;
    printErr(line: string): void;
  }): Promise<{ FS: { writeFile(path: string, bytes: Uint8Array): void }; TessBaseAPI: new () => Api }>;
}
