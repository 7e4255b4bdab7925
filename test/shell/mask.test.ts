import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerpt, maskDeep, maskSecrets } from '../../src/shell/mask.js';

const lines = (text: string) => text.trim().split(/\n\s*/);

// The secret is a plain word, so only its place can give it away.
const PLACES = lines(String.raw`
  redis-cli -h cache -a § ping
  docker exec cache redis-cli -a '§' flushall
  ssh db "mongosh -u app -p \"§\" shop"
  Run redis-cli -a § (it's the cache)
  aws configure set aws_secret_access_key §
  npm config set //registry.example/:_authToken §
  git config --global github.token §
  gh secret set DEPLOY --body §
  gh secret set DEPLOY -b§
  psql -c "ALTER ROLE app PASSWORD '§'"
  mysql -e "CREATE USER app IDENTIFIED BY '§'"
  curl 'https://maps.example/api?key=§&q=x'
  PASS=§ ./run
  env DB_PW="two § words" ./run
  echo § | sudo -S apt-get update
  sudo -S ls <<< §
  printf '%s\n' § | docker login -u ci --password-stdin
  echo 'root:§' | chpasswd
  echo -n 'app:§' | base64
  echo § > ~/.vault-token
  P=§; sshpass -p "$P" ssh -p 2222 host
  docker login -u ci -p § registry.example
  unknown-client -u ci -p §
  sqlcmd -S db -U sa -P §
  sqlplus scott/§@orcl
  smbclient //files/share -U 'bob%§'
  openssl pkcs12 -export -passout pass:§
  keytool -list -storepass §
  htpasswd -bc .htpasswd bob §
  kubectl create secret generic db --from-literal=value=§
  vault kv put secret/shop value=§
  vault login §
  az keyvault secret set --name db --value §
  aws ssm put-parameter --name /shop/db --value § --type SecureString
  zip -P § out.zip notes
  7z a -p§ out.7z notes
  psql postgres://app:p/§@db/shop
  curl -d '{"user":"a","pass":"§"}' https://api.example
  curl -d "{\"password\":\"§\"}" https://api.example
  node -e "connect({ password: '§' })"
  mvn -Ddb.password=§ verify
  rabbitmqctl add_user bob §
  redis-cli config set requirepass §
`);

test.each(PLACES)('the secret in %s is masked, alone and quoted in a sentence', (line) => {
  const command = line.replace('§', 'swordfish');
  for (const text of [command, `It ran \`${command}\`, which failed.`]) {
    expect(maskSecrets(text)).toContain('[masked]');
    expect(maskSecrets(text)).not.toContain('swordfish');
  }
});

test.each([
  'Zx81hunter2Zx81hunter2',
  'Tr0ub4dor',
  'Winter2031!',
  'wJalrXUtnFEMI/K7MDENG/bPxRfiCYq8sLd0TzKEY',
  'k3j4h5g6f7d8s9a0',
  'acme_9fKq2LmZx7RtBv4NpW8c',
  '5f4dcc3b5aa765d61d8327deb882cf99',
])('%s is masked wherever it stands', (secret) => {
  expect(maskSecrets(`./deploy ${secret} --now`)).toBe('./deploy [masked] --now');
  expect(maskSecrets(`It is ${secret}.`)).toBe('It is [masked].');
  expect(maskSecrets(secret)).toBe('[masked]');
});

test('nearly every random token is masked with nothing to announce it', () => {
  const tokens = fc.sample(fc.noBias(fc.uint8Array({ minLength: 15, maxLength: 48 })), { seed: 1, numRuns: 1000 });
  const missed = tokens
    .map((bytes, n) => Buffer.from(bytes).toString(n % 2 ? 'base64' : 'base64url'))
    .filter((token) => maskSecrets(`./run ${token}`).includes(token.slice(2, 14)));
  expect(missed.length).toBeLessThan(20);
});

test.each(
  lines(String.raw`
  git checkout 3f786850e387550fdab836ed7e6dc881de23001b -- src/auth/token.ts
  git log -p -u origin/feature/JIRA-1234-oauth2Login HEAD~3 a1b2c3d
  docker run -u 1000:1000 -p 8080:80 app@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
  kubectl logs web-7d4b9c8f6d-x2x9z -n prod-eu1
  kubectl create secret generic db-password --from-file ./password.txt
  aws ec2 stop-instances --instance-ids i-0abcd1234efgh5678
  cat /tmp/tmp.Xk3j9QpL2a/dist/chunk-3QGMYNJZ.js
  curl https://api.example/orders/0b9e6a52-7f3c-4d21-9a55-1c2f0e8d7b64?page=2
  proofgate approve gate_019bbef3b00001d74237c972f5dc toolu_01A09q90qw90lq917835lq9
  pytest tests/test_password.py::test_reset -k Base64UrlEncoderV2 -p no:cacheprovider
  npm install @types/node@20.19.43 && npx tsc -p tsconfig.e2e.json
  mysql -h db -P 3306 shop
  ssh -p 2222 -i ~/.ssh/id_ed25519 git@host
  deploy --token "$DEPLOY_TOKEN" --key ./certs/tls.key --max-tokens 4096
  grep -rn password src
  java -Xmx2048m -jar app.jar 2031-01-15T10:20:30.000Z
  --- PASS: TestCart (0.01s)
  All 42 tests pass: the token expires and the password is checked.
  mcp__github__create_pull_request
`),
)('%s stays readable', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test('the rest of a command stays, and so do the ids in a record', () => {
  expect(excerpt('mysql -uroot -proot1 shop < dump.sql')).toBe('mysql -uroot -p[masked] shop < dump.sql');
  expect(maskDeep({ callId: 'Zx81aB9kQ2mN7pL4', runs: ['redis-cli -a swordfish'] })).toEqual({
    callId: 'Zx81aB9kQ2mN7pL4',
    runs: ['redis-cli -a [masked]'],
  });
});
