import { isJsonObject, type Json, PlugyardError, truncate, tryParseJson } from '@plugyard/core';
import { PLATFORMS } from '@plugyard/manifest-schema/checks';
import type { FetchedBytes } from '@plugyard/sandboxed-fetch';
import { fetchBytes, type RemoteOptions } from '../remote.js';
import { describeSource, type GitHubSource, parseWebAddress } from '../source.js';
import type { RemoteFile } from './locate.js';

export interface GitHubOptions {
  /** `GITHUB_API_URL`. The owner set it, so it may be private or plain http. */
  apiUrl?: string | undefined;
  /** `GITHUB_TOKEN`. It is sent to the origin of the API and to no other. */
  token?: string | undefined;
}

interface Asset {
  name: string;
  publicUrl: string;
  apiUrl: URL | null;
  sha256: string | undefined;
}

const PUBLIC_API = 'https://api.github.com';
const MAX_RELEASE_BYTES = 10e6;

export async function findReleaseAsset(
  source: GitHubSource,
  platform: string,
  options: RemoteOptions & { github?: GitHubOptions },
): Promise<RemoteFile> {
  const { apiUrl, token } = options.github ?? {};
  const api = parseWebAddress(apiUrl || PUBLIC_API);
  const typed = apiUrl ? api : undefined;
  const credentials: Record<string, string> = token ? { authorization: `Bearer ${token.trim()}` } : {};

  const release = source.tag ? `tags/${encodeURIComponent(source.tag)}` : 'latest';
  const url = `${api.href.replace(/\/$/, '')}/repos/${source.owner}/${source.repo}/releases/${release}`;
  const headers = { accept: 'application/vnd.github+json', ...credentials };
  const response = await fetchBytes(url, { typed, headers, maxBytes: MAX_RELEASE_BYTES }, options);
  if (response.status !== 200) throw explainStatus(response, describeSource(source), Boolean(token));

  const asset = chooseAsset(parseAssets(response), platform, describeSource(source));
  const file = { url: asset.publicUrl, typed, sha256: asset.sha256 };
  if (!token || asset.apiUrl?.origin !== api.origin) return file;
  // The public link does not take a token, so only the API serves the asset of a private repository.
  return { ...file, url: asset.apiUrl.href, headers: { accept: 'application/octet-stream', ...credentials } };
}

function parseAssets({ bytes, url }: FetchedBytes): Asset[] {
  const release = tryParseJson(bytes.toString());
  if (!isJsonObject(release) || !Array.isArray(release.assets)) {
    throw new PlugyardError('DOWNLOAD_FAILED', `${url.host} did not answer with a GitHub release.`, {
      hint: 'Check GITHUB_API_URL. For GitHub Enterprise Server it ends in /api/v3.',
    });
  }
  const text = (value: Json | undefined): string => (typeof value === 'string' ? value : '');
  return release.assets.filter(isJsonObject).map((asset) => ({
    name: text(asset.name),
    publicUrl: text(asset.browser_download_url),
    apiUrl: URL.parse(text(asset.url)),
    sha256: /^sha256:(\w+)$/.exec(text(asset.digest))?.[1],
  }));
}

/** The documented names come first, and then whatever `pack` may have written. If two fit equally well, it throws. */
function chooseAsset(assets: Asset[], platform: string, release: string): Asset {
  const preferences = [
    (name: string) => name === `mercury-plugin-${platform}.tgz`,
    (name: string) => name === 'mercury-plugin.tgz',
    (name: string) => name.includes(platform),
    (name: string) => !PLATFORMS.some((other) => name.includes(other)),
  ];
  const archives = assets.filter(({ name }) => /\.(tgz|tar\.gz|zip)$/i.test(name));
  const fitting = preferences
    .map((fits) => archives.filter(({ name }) => fits(name.toLowerCase())))
    .find(({ length }) => length > 0);
  const [only, another] = fitting ?? [];
  if (only && !another) return only;

  const names = truncate((fitting ?? assets).map(({ name }) => name).join(', '), 500) || 'no files';
  if (another) {
    throw new PlugyardError('SOURCE_INVALID', `The release of ${release} has several packages: ${names}.`, {
      hint: 'Install the one that you want by its download link.',
    });
  }
  throw new PlugyardError('NOT_FOUND', `The release of ${release} has no package for ${platform}. It has ${names}.`, {
    hint: `Its author can attach mercury-plugin.tgz, mercury-plugin-${platform}.tgz or a .zip.`,
  });
}

function explainStatus(response: FetchedBytes, release: string, hasToken: boolean): PlugyardError {
  const { status } = response;
  const isSpent = response.header('x-ratelimit-remaining') === '0';
  const retryAfter = response.header('retry-after');
  if (status === 429 || (status === 403 && (isSpent || retryAfter || /rate limit/i.test(String(response.bytes))))) {
    // The reset time is the hourly limit's. For a secondary limit, GitHub asks for a minute.
    const untilReset = isSpent ? Number(response.header('x-ratelimit-reset')) - Date.now() / 1000 : 60;
    const seconds = Number(retryAfter ?? untilReset);
    const when = seconds > 0 ? `in ${Math.ceil(seconds / 60)} min` : 'later';
    return new PlugyardError(
      'RATE_LIMITED',
      `GitHub's rate limit for this ${hasToken ? 'token' : 'network address'} is used up.`,
      {
        hint: `Try again ${when}${hasToken ? '' : ', or set GITHUB_TOKEN for a higher limit'}.`,
      },
    );
  }
  if (status === 404) {
    const access = hasToken
      ? 'that GITHUB_TOKEN may read the repository'
      : 'set GITHUB_TOKEN if the repository is private';
    return new PlugyardError('NOT_FOUND', `GitHub has no release for ${release}.`, {
      hint: `Check the spelling, and ${access}. A pre-release needs its @TAG.`,
    });
  }
  const isDenied = hasToken && (status === 401 || status === 403);
  return new PlugyardError('DOWNLOAD_FAILED', `GitHub answered with status ${status} for ${release}.`, {
    hint: isDenied ? 'GITHUB_TOKEN has expired or lacks access. Renew it, or unset it.' : 'Try again later.',
  });
}
