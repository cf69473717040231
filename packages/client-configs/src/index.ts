export * from './clients.js';
export { type ConfigDocument, type Edit, editDocument, loadDocument, parseDocument } from './document.js';
export { type Entry, type EntryOptions, readEntries } from './entries.js';
export { type ConfigFile, configPaths, describeFile, findConfigFiles, type Surroundings } from './find-files.js';
export { replaceEntries, restoreEntries, saveText, snippetFor } from './switch.js';
export type { Question } from './variables.js';
