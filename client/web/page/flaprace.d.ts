/** What the page uses of flaprace.js, which Emscripten writes. */

export interface FileSystem {
  filesystems: { IDBFS: object };
  mkdir(path: string): void;
  mount(kind: object, options: object, path: string): void;
  syncfs(load: boolean, done: (error: unknown) => void): void;
  writeFile(path: string, bytes: Uint8Array): void;
}

export interface Program {
  FS: FileSystem;
  save(): void;
  ccall(name: string, returns: null, types: string[], values: string[]): void;
  _web_start(): number;
  _web_frame(): void;
  _web_render_sounds(): void;
}

/** The C code reaches the members of `page` as those of `Module`. */
export default function createProgram(page: object): Promise<Program>;
