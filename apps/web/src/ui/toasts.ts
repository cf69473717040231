import { type Remedy, toErrorInfo } from '@plugyard/core';
import { createStore } from '../store.js';

const SHOWN_MS = 5000;
const MAX_SHOWN = 3;

export interface Toast {
  id: number;
  tone: 'good' | 'bad';
  message: string;
  hint?: string;
  remedy?: Remedy;
}

export const toasts = createStore<Toast[]>([]);
let lastId = 0;

export function toast(message: string): void {
  const id = add({ tone: 'good', message });
  setTimeout(() => dismiss(id), SHOWN_MS);
}

/** It stays until it is dismissed, since it may hold a next step. */
export function toastError(error: unknown): void {
  const { code, message, hint, remedy } = toErrorInfo(error);
  if (code !== 'CANCELLED') add({ tone: 'bad', message, hint, remedy });
}

export function dismiss(id: number): void {
  toasts.set(toasts.get().filter((shown) => shown.id !== id));
}

function add(shown: Omit<Toast, 'id'>): number {
  toasts.set([...toasts.get(), { ...shown, id: ++lastId }].slice(-MAX_SHOWN));
  return lastId;
}
