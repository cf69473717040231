import { parseJson, stringifyJson } from '@plugyard/core';
import { useSyncExternalStore } from 'react';

/** A value that outlives any one view, and that code outside React may change. */
export interface Store<Value> {
  get: () => Value;
  set: (value: Value) => void;
  subscribe: (listener: () => void) => () => void;
}

export function createStore<Value>(initial: Value): Store<Value> {
  const listeners = new Set<() => void>();
  let current = initial;
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** Kept in web storage, and so the same in every tab. */
export function createSavedStore(key: string): Store<string | null> {
  const store = createStore(localStorage.getItem(key));
  addEventListener('storage', () => store.set(localStorage.getItem(key)));
  return {
    ...store,
    set(value) {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
      store.set(value);
    },
  };
}

const tabStores = new Map<string, Store<unknown>>();

/** The one store of that key. It belongs to this tab, and outlives a reload. */
export function tabStore<Value>(key: string, initial: Value): Store<Value> {
  const known = tabStores.get(key);
  if (known) return known as Store<Value>;
  const saved = sessionStorage.getItem(key);
  const store = createStore(saved === null ? initial : parseJson<Value>(saved));
  store.subscribe(() => {
    try {
      sessionStorage.setItem(key, stringifyJson(store.get()));
    } catch {
      // It is over the browser's quota, so it lasts only until a reload.
      sessionStorage.removeItem(key);
    }
  });
  tabStores.set(key, store as Store<unknown>);
  return store;
}

export function clearTabStores(): void {
  tabStores.clear();
  sessionStorage.clear();
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}
