// The requests of the mix. Each sends a text that no other does, and resolves with the text that came back.
import assert from 'node:assert/strict';
import { AGENT } from './rig.mjs';

/** `share` is a percentage of all requests. Only those that `mayFail` may, and they then resolve with nothing. */
export function requestsOn({ host, clients }) {
  const call = (name) => async (text) => textOf(await host.tools.call(name, { text }, AGENT));
  const callAiling = (name) => async (text) => {
    // A caller does not wait out a sick plugin's timeouts and restarts.
    const result = await host.tools.call(name, { text }, { ...AGENT, signal: AbortSignal.timeout(20) });
    return result.ok ? textOf(result) : undefined;
  };
  const overMcp = (name) => (text) => callOver(clients.all, name, { text });

  async function prompt(text) {
    return (await host.content.getPrompt('added', 'prompt_0', { text }, AGENT)).messages[0].content.text;
  }
  async function promptOverMcp(text) {
    return (await clients.all.getPrompt({ name: 'added__prompt_1', arguments: { text } })).messages[0].content.text;
  }
  async function resource(text) {
    return (await host.content.readResource('added', `note://${text}`, AGENT)).contents[0].text.replace('note://', '');
  }
  async function searchAndCall(text) {
    const [{ name }] = await host.tools.search('records of kind 17', {}, AGENT);
    assert.equal(name, 'added__tool_17');
    return call(name)(text);
  }
  async function searchAndCallOverMcp(text) {
    const { name, callWith } = JSON.parse(
      await callOver(clients.search, 'search_tools', { query: 'kind 23', limit: 1 }),
    );
    assert.equal(name, 'added__tool_23');
    return callOver(clients.search, callWith, { name, input: { text } });
  }

  return [
    { name: 'steady-module', share: 22, send: call('steady-module__echo') },
    { name: 'steady-server', share: 22, send: call('steady-server__echo') },
    { name: 'steady-script', share: 0.5, send: call('steady-script__echo') },
    { name: 'changing-module', share: 18, send: call('changing-module__echo') },
    { name: 'changing-server', share: 18, send: call('changing-server__echo') },
    { name: 'changing-script', share: 0.5, send: call('changing-script__echo') },
    { name: 'ailing-module', share: 4.5, send: callAiling('ailing-module__echo'), mayFail: true },
    { name: 'ailing-server', share: 4.5, send: callAiling('ailing-server__echo'), mayFail: true },
    { name: 'signed in', share: 2, send: call('remote__tool_0') },
    { name: 'bound key', share: 1.5, send: call('keyed__echo') },
    { name: 'prompt', share: 1.5, send: prompt },
    { name: 'resource', share: 1.5, send: resource },
    { name: 'search', share: 0.5, send: searchAndCall },
    { name: 'gateway, changing-module', share: 0.75, send: overMcp('changing-module__echo') },
    { name: 'gateway, changing-server', share: 0.75, send: overMcp('changing-server__echo') },
    { name: 'gateway, signed in', share: 0.5, send: overMcp('remote__tool_0') },
    { name: 'gateway, prompt', share: 0.5, send: promptOverMcp },
    { name: 'gateway, search', share: 0.5, send: searchAndCallOverMcp },
  ];
}

export function textOf(result) {
  assert.ok(result.ok, result.error?.message);
  return result.data?.text ?? result.text;
}

async function callOver(client, name, input) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  assert.ok(!isError, content[0]?.text);
  return content[0].text;
}
