/** Put in by the build. */
declare const PLUGYARD_VERSION: string;

export const VERSION: string = PLUGYARD_VERSION;
