// The save's files in IndexedDB. `crates/storage/src/save/database.rs` has the other end.

const FILES = "files";
/** The logs, a record for each line, so that a match is added without rewriting the others. */
const LINES = "lines";

/** Some browsers never answer a request to open. */
const OPEN_TIMEOUT_MS = 10_000;

type Line = [log: string, text: string];

interface Edits {
  files: Record<string, string | null>;
  lines: Line[];
}

let connection: Promise<IDBDatabase> | undefined;
let latest: Promise<unknown> = Promise.resolve();

function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = () => {
      reject(request.error ?? new Error("the request failed"));
    };
  });
}

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open("set3d", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore(FILES);
    request.result.createObjectStore(LINES, { autoIncrement: true });
  };
  const timeout = new Promise<never>((_, reject) => {
    setTimeout(reject, OPEN_TIMEOUT_MS, new Error("the browser's database does not answer"));
  });
  const database = await Promise.race([answer(request), timeout]);
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/** The newest line that contains a text. */
async function findLine(lines: IDBObjectStore, text: string): Promise<Line[]> {
  const request = lines.openCursor(null, "prev");
  for (let cursor = await answer(request); cursor; cursor = await answer(request)) {
    const line = cursor.value as Line;
    if (line[1].includes(text)) return [line];
    cursor.continue();
  }
  return [];
}

async function edit(
  transaction: IDBTransaction,
  wanted: string[],
  work: (contents: string) => string,
): Promise<void> {
  const [files, lines] = [transaction.objectStore(FILES), transaction.objectStore(LINES)];
  const [names, texts, ...found] = await Promise.all([
    answer(files.getAllKeys()),
    answer<unknown[]>(files.getAll()),
    ...wanted.map((text) => findLine(lines, text)),
  ]);
  const named = names.map((name, index) => [name as string, String(texts[index])] as const);
  const contents = { files: Object.fromEntries(named), lines: found.flat() };
  const edits = JSON.parse(work(JSON.stringify(contents))) as Edits;
  for (const [name, text] of Object.entries(edits.files)) {
    if (text === null) files.delete(name);
    else files.put(text, name);
  }
  for (const line of edits.lines) lines.add(line);
  transaction.commit();
  // Firefox asks the player about this, so it waits until there is a match worth keeping.
  if (edits.lines.length > 0 && isSecureContext) navigator.storage.persist().catch(() => false);
}

async function run(wanted: string[], work: (contents: string) => string): Promise<void> {
  const database = await (connection ??= open());
  const transaction = database.transaction([FILES, LINES], "readwrite", { durability: "strict" });
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => {
      reject(transaction.error ?? new Error("the browser gave the transaction up"));
    };
    edit(transaction, wanted, work).catch((error: unknown) => {
      reject(error instanceof Error ? error : new Error(String(error)));
      if (transaction.error === null) transaction.abort();
    });
  });
}

/**
 * Reads the files, has `work` say what to change, and stores that, all or nothing. The browser runs
 * such transactions one at a time, whichever tabs they come from.
 */
export function transact(wanted: string[], work: (contents: string) => string): Promise<void> {
  const result = run(wanted, work);
  latest = result.catch(() => (connection = undefined));
  return result;
}

/** Waits until no transaction is running, including those that follow from the present one. */
export async function whenWritten(): Promise<void> {
  for (let seen; seen !== latest; await new Promise((resolve) => setTimeout(resolve))) {
    seen = latest;
    await seen;
  }
}
