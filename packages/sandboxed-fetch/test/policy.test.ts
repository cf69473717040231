import { connect, Socket } from 'node:net';
import { type AddressRules, createAddressPolicy, formatHost, parseHostGrant } from '@plugyard/sandboxed-fetch';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';

function policyFor(rules: AddressRules, ...addresses: string[]) {
  const resolve = vi.fn(async () => (addresses.length > 0 ? addresses : ['8.8.8.8']));
  const onRefusal = vi.fn();
  return { ...createAddressPolicy(rules, { resolve, onRefusal }), resolve, onRefusal };
}

const refused = { code: 'NETWORK_REFUSED' };

describe('names', () => {
  test.each([
    ['api.example.com', true],
    ['API.Example.COM.', true],
    ['a.b.cdn.example', true],
    ['xn--bcher-kva.example', true],
    ['cdn.example', false],
    ['evilcdn.example', false],
    ['api.example.com.evil.example', false],
    ['evil.example/.cdn.example', false],
    ['evil.example#.cdn.example', false],
    ['evil.example\0.cdn.example', false],
    ['other.example', false],
    ['', false],
  ])('a list of hosts allows %j: %s', (host, isAllowed) => {
    const policy = policyFor({ hosts: ['Api.example.com', '*.cdn.example', 'bücher.example', '*'] });
    expect(policy.allows(host)).toBe(isAllowed);
    expect(policy.resolve).not.toHaveBeenCalled();
    expect(policy.onRefusal).not.toHaveBeenCalled();
  });

  test('a name that is not allowed is reported and never looked up', async () => {
    const policy = policyFor({ hosts: ['api.example.com'] });
    await expect(policy.check('leak.example', 443)).rejects.toThrow('leak.example:443 was refused');
    expect(policy.resolve).not.toHaveBeenCalled();
    expect(policy.onRefusal.mock.calls).toEqual([[{ host: 'leak.example', port: 443, reason: 'undeclared' }]]);
  });

  test.each(['localhost', 'a.localhost', 'nas.local', 'db.internal', '127.0.0.1', '0x7f.1', '2130706433', '[::1]'])(
    'declaring %s does not open it',
    async (host) => {
      const policy = policyFor({ hosts: [host], anyPublic: true });
      await expect(policy.check(host)).rejects.toMatchObject(refused);
      expect(policy.onRefusal).toHaveBeenCalledWith(expect.objectContaining({ reason: 'private' }));
    },
  );
});

describe('addresses', () => {
  test.each(
    `0.0.0.0 10.0.0.1 100.64.0.1 127.9.9.9 169.254.1.1 172.31.0.1 192.0.0.1 192.0.2.1 192.168.0.1 198.51.100.1
     203.0.113.1 224.0.0.1 255.255.255.255 :: ::1 fd00::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 2001:db8::1 ::ffff:7f00:1
     ::ffff:10.0.0.1 64:ff9b::a00:1 64:ff9b:1::808:808 2002:a00:1:: ::8.8.8.8 2001::1 nonsense`.split(/\s+/),
  )('a name is refused when one of its addresses is %s', async (address) => {
    const policy = policyFor({ anyPublic: true, allowFakeIp: true }, '8.8.8.8', address);
    await expect(policy.check('a.example')).rejects.toMatchObject({
      ...refused,
      message: expect.stringContaining(address),
    });
  });

  test.each(['172.32.0.1', '2606:4700::1111', '64:ff9b::808:808', '::ffff:8.8.8.8'])(
    '%s is public',
    async (address) => {
      expect(await policyFor({ anyPublic: true }, address).check('a.example')).toEqual([address]);
    },
  );

  test('an IPv4 address is judged alike in every IPv6 wrapping', () => {
    const policy = policyFor({ anyPublic: true });
    fc.assert(
      fc.property(
        fc.ipV4(),
        fc.constantFrom('::ffff:', '64:ff9b::'),
        (ip, prefix) => policy.allows(prefix + ip) === policy.allows(ip),
      ),
    );
  });

  test('a fake-IP VPN is named, and its switch opens that range for names only', async () => {
    const strict = policyFor({ anyPublic: true }, '198.18.0.21');
    await expect(strict.check('a.example')).rejects.toThrow(/198\.18\.0\.21.*fake-IP VPN/);
    expect(strict.onRefusal).toHaveBeenCalledWith({ host: 'a.example', reason: 'fake-ip', address: '198.18.0.21' });

    const relaxed = policyFor({ anyPublic: true, allowFakeIp: true }, '198.18.0.21');
    expect(await relaxed.check('a.example')).toEqual(['198.18.0.21']);
    await expect(relaxed.check('198.18.0.21')).rejects.toMatchObject(refused);
  });
});

describe('grants', () => {
  test('a grant opens a private host, on its port alone if it has one', async () => {
    const policy = policyFor({ granted: ['nas.local:5005', '*.lan', '[FD00:0::1]:81', '10.0.0.9'] }, '10.0.0.5');
    expect(await policy.check('nas.local', 5005)).toEqual(['10.0.0.5']);
    expect(await policy.check('nas.local')).toEqual(['10.0.0.5']);
    expect(await policy.check('tv.lan', 22)).toEqual(['10.0.0.5']);
    expect(await policy.check('fd00::1', 81)).toEqual(['fd00::1']);
    await expect(policy.check('nas.local', 22)).rejects.toMatchObject(refused);
    expect(policy.grantedPorts).toEqual([5005, 81]);
    expect(policy.grantedAddresses).toEqual([{ host: 'fd00::1', port: 81 }, { host: '10.0.0.9' }]);
  });

  test('a declared name may resolve to a granted address', async () => {
    const policy = policyFor({ hosts: ['nas.example'], granted: ['10.0.0.5:443'] }, '10.0.0.5');
    expect(await policy.check('nas.example', 443)).toEqual(['10.0.0.5']);
    await expect(policy.check('nas.example', 80)).rejects.toMatchObject(refused);
  });

  test.each([
    '',
    '*',
    '*.1.2.3.4',
    'a b',
    'http://nas',
    'nas/dav',
    'nas:0',
    'nas:65536',
    'nas:',
    'me@nas',
    '10.0.0.0/8',
  ])('%j is no grant', (text) => expect(() => parseHostGrant(text)).toThrow('not a host'));

  test('a grant reads back as it is shown', () => {
    const typed = fc.record({
      host: fc.oneof(fc.domain(), fc.ipV4(), fc.ipV6()),
      port: fc.option(fc.integer({ min: 1, max: 65_535 }), { nil: undefined }),
    });
    fc.assert(
      fc.property(typed, (given) => {
        const grant = parseHostGrant(formatHost(given));
        expect(grant.port).toBe(given.port);
        expect(parseHostGrant(formatHost(grant))).toEqual(grant);
      }),
    );
  });
});

describe('connecting', () => {
  test('it dials the address that was checked, whatever DNS would say next', async () => {
    const { dial, dialed } = routeToLoopback((await serve(() => {})).port);
    const answers = [['8.8.8.8'], ['10.0.0.1']];
    const policy = createAddressPolicy({ anyPublic: true }, { dial, resolve: async () => answers.shift() ?? [] });
    (await policy.connect('a.example', 443)).destroy();
    await expect(policy.connect('a.example', 443)).rejects.toMatchObject(refused);
    expect(dialed).toEqual(['8.8.8.8:443']);
  });

  test('it goes on past an address that fails and one that stays silent', async () => {
    const { port } = await serve(() => {});
    const silent = new Socket();
    const dials = [
      () => new Socket().destroy(new Error('unreachable')),
      () => silent,
      () => connect(port, '127.0.0.1'),
    ];
    const policy = createAddressPolicy(
      { anyPublic: true },
      { resolve: async () => ['8.8.8.1', '8.8.8.2', '8.8.8.3'], dial: () => dials.shift()!() },
    );
    const socket = await policy.connect('a.example', 80);
    expect([socket.remotePort, silent.destroyed]).toEqual([port, true]);
    socket.destroy();
  });

  test('a cancel ends the attempt', async () => {
    const controller = new AbortController();
    const silent = new Socket();
    const dial = () => {
      setImmediate(() => controller.abort(new Error('enough')));
      return silent;
    };
    const policy = createAddressPolicy({ anyPublic: true }, { dial });
    await expect(policy.connect('8.8.8.8', 80, controller.signal)).rejects.toThrow(/^enough$/);
    expect(silent.destroyed).toBe(true);
  });

  test('a failed lookup is a failure and no refusal', async () => {
    const policy = createAddressPolicy({ anyPublic: true }, { resolve: () => Promise.reject(new Error('ENOTFOUND')) });
    await expect(policy.check('a.example')).rejects.toMatchObject({ code: 'NETWORK_FAILED' });
  });
});
