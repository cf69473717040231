export const checkThreadUrl: URL = new URL('../bundled/input-check.cjs', import.meta.url);
