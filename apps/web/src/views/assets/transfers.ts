import { type Asset, formatBytes } from '@plugyard/core';
import type { CallOptions } from '@plugyard/host-daemon/api-client';
import { refresh } from '../../api/queries.js';
import { client, upload } from '../../api/request.js';
import { createStore } from '../../store.js';
import { toast, toastError } from '../../ui/toasts.js';

/** A download that the page makes is held in memory. A larger one is left to the browser, which streams it to disk. */
const MOST_HELD_BYTES = 200e6;
const SAVING_MS = 60_000;

interface Transfer {
  id: number;
  label: string;
  fraction: number;
  cancel: () => void;
}

/** Uploads and downloads go on when the owner moves to another view. */
export const transfers = createStore<Transfer[]>([]);
let lastId = 0;

/** Resolves with those that arrived. */
export async function uploadAssets(files: File[]): Promise<Asset[]> {
  const added: Asset[] = [];
  for (const file of files) {
    await track(`Uploading ${file.name}`, async (watch) => void added.push(await upload('/api/assets', file, watch)));
    refresh();
  }
  return added;
}

export function downloadAsset({ id, name, size }: Asset): Promise<void> {
  return track(`Downloading ${name} (${formatBytes(size)})`, async ({ signal, onEvent }) => {
    if (size > MOST_HELD_BYTES) {
      save(await linkTo(id), name);
      return toast(`${name} is in your browser's downloads, where you can follow or cancel it.`);
    }
    const chunks: Uint8Array[] = [];
    let received = 0;
    for await (const chunk of await client.bytes(`/api/assets/${id}/content`, { signal })) {
      chunks.push(chunk);
      received += chunk.length;
      onEvent(received / size);
    }
    saveBytes(chunks as BlobPart[], name);
  });
}

/** A path that reads this one asset for an hour, for elements that cannot send the token. */
export async function linkTo(id: string): Promise<string> {
  return (await client.json<{ path: string }>(`/api/assets/${id}/link`, { method: 'POST' })).path;
}

async function track(label: string, work: (watch: Required<CallOptions<number>>) => Promise<void>): Promise<void> {
  const stop = new AbortController();
  const id = ++lastId;
  const onEvent = (fraction: number): void =>
    transfers.set(transfers.get().map((transfer) => (transfer.id === id ? { ...transfer, fraction } : transfer)));
  transfers.set([...transfers.get(), { id, label, fraction: 0, cancel: () => stop.abort() }]);
  await work({ signal: stop.signal, onEvent }).catch((error: unknown) => stop.signal.aborted || toastError(error));
  transfers.set(transfers.get().filter((transfer) => transfer.id !== id));
}

export function saveBytes(parts: BlobPart[], name: string): void {
  // Without a type of its own, the file cannot be opened as a page of this origin.
  const address = URL.createObjectURL(new Blob(parts, { type: 'application/octet-stream' }));
  save(address, name);
  setTimeout(() => URL.revokeObjectURL(address), SAVING_MS);
}

export function save(href: string, download: string): void {
  Object.assign(document.createElement('a'), { href, download }).click();
}
