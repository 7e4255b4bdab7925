// Where programs take a secret that no name announces. Options such as `--password` need no entry.

export interface SecretPlaces {
  /** Options whose value is a secret. A one-letter option may have it attached. */
  options?: string[];
  /** Words after which the next operand is one. */
  after?: string[];
  /** With this among its words, its last operand is one. */
  lastWith?: RegExp;
}

const FAMILIES: [programs: string, SecretPlaces][] = [
  ['redis-cli valkey-cli keydb-cli redis-benchmark', { options: ['-a'], after: ['auth', 'AUTH'] }],
  [
    `mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlsh mariadb mariadb-dump mongo mongosh mongodump mongorestore
     mongoexport mongoimport sshpass cqlsh cypher-shell 7z 7za 7zz rar unrar useradd usermod rdesktop vncviewer`,
    { options: ['-p'], after: ['password'] },
  ],
  ['sqlcmd bcp isql tsql zip unzip ipmitool mosquitto_pub mosquitto_sub', { options: ['-P'] }],
  ['ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami', { options: ['-w'] }],
  ['ldappasswd slappasswd', { options: ['-w', '-s', '-a'] }],
  ['security', { options: ['-w', '-p', '-P'] }],
  ['ssh-keygen', { options: ['-N', '-P'] }],
  ['openssl', { options: ['-k', '-K', '-hmac'], lastWith: /^passwd$/ }],
  ['snmpwalk snmpget snmpset', { options: ['-c', '-A', '-X'] }],
  ['curl', { options: ['-b'] }],
  ['nuget dotnet', { options: ['-k'], after: ['setapikey', 'setApiKey'], lastWith: /^user-secrets$/ }],
  ['codecov influx vercel doctl', { options: ['-t'] }],
  ['signtool', { options: ['/p'] }],
  ['plink pscp', { options: ['-pw'] }],
  ['bundle', { lastWith: /^[\w.-]+\.(com|org|io|net)$/ }],
  ['lftp', { options: ['-u'] }],
  ['pulumi', { lastWith: /^--secret$/ }],
  ['htpasswd', { lastWith: /^-[A-Za-z]*b/ }],
  ['rabbitmqctl', { lastWith: /^(add_user|change_password|authenticate_user)$/ }],
  ['vault bao', { lastWith: /^(login|unseal)$/ }],
  ['cargo', { after: ['login'] }],
  ['ngrok', { after: ['add-authtoken', 'authtoken'] }],
  ['wpa_passphrase mkpasswd', { lastWith: /./ }],
  ['mosquitto_passwd', { lastWith: /^-b$/ }],
  ['mc', { lastWith: /^alias$/ }],
  ['nmcli', { after: ['password'] }],
  ['net', { lastWith: /^(user|use)$/ }],
  ['ConvertTo-SecureString', { options: ['-String'], after: ['ConvertTo-SecureString'] }],
];

export const SECRET_PLACES = new Map(
  FAMILIES.flatMap(([programs, places]) => programs.split(/\s+/).map((name) => [name, places] as const)),
);

/** A command with one of these words reads a secret from its standard input. */
export const READS_SECRET =
  /^(?:(?:ch|smb|ht)?passwd|kinit|cryptsetup|su|login|secrets?|ssh-add|secret-tool|--[\w-]*(?:password|passphrase|token|key)[\w-]*)$/;

/** Oracle's clients take `user/password@database`. */
export const SLASH_LOGINS = new Set(['sqlplus', 'sqlldr', 'expdp', 'impdp', 'rman']);
