const SECRET_NAME =
  /(^|_)(API_?KEY|ACCESS_?KEY|KEYS?|TOKENS?|SECRETS?|PASS(WORD|WD|PHRASE)?|PWD|PAT|CREDENTIALS?|AUTH(ORIZATION)?|BEARER|COOKIES?|SIG(NATURE)?|DSN|CONNECTION_STRING|WEBHOOK)(_|$)|(PASSWORD|TOKEN|SECRET)$/;
/** Such a name holds something about a secret, and not the secret. */
const ABOUT_A_SECRET = /_(FILE|PATH|DIR|TYPE|MODE|METHOD|NAME|USER(NAME)?|EMAIL|HOST|SCOPES?|ENDPOINT|PREFIX)$|^NO_/;

/** Whether a variable, a header or an option of this name holds a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(toKey(name)) && !ABOUT_A_SECRET.test(toKey(name));
}

/** `apiKey` and `--api-key` as `API_KEY`. */
export function toKey(label: string): string {
  return label
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toUpperCase()
    .replace(/[^A-Z\d]+/g, '_')
    .replace(/^[_\d]+|_$/g, '');
}
