import { relative, sep } from 'node:path';
import { isCodeName } from './names.js';

const SECRET_FOLDERS = new Set(['.git', '.ssh', '.gnupg', '.aws', '.azure', '.kube', '.docker']);

const SECRET_NAMES = [
  /^\.env(?!\.(example|sample|template|dist)$)([._-].*|rc)?$/,
  /\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|keytab|ovpn|tfvars|tfvars\.json)$|\.tfstate(\.|$)/,
  /^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/,
  /^[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars|s3cfg|boto|my\.cnf|dockercfg)$/,
  /^\.vault[-_]?(pass|token)/,
  /^\.?(credentials|secrets?)\.(json|ya?ml|toml|ini|txt)$/,
  /^service[-_]?account.*\.json$/,
];

/** A secret as a file. As a folder it may hold secrets, or the code that handles them. */
const AMBIGUOUS_NAMES = new Set(['credentials', 'kubeconfig']);

/** Whether a name is a secret's. Case is ignored, as some file systems ignore it. */
export function isSecretName(name: string): boolean {
  const lower = name.toLowerCase();
  return SECRET_FOLDERS.has(lower) || AMBIGUOUS_NAMES.has(lower) || SECRET_NAMES.some((pattern) => pattern.test(lower));
}

/** The name that makes a relative path a secret's, in lower case. */
export function secretNameIn(path: string, isFolder = false): string | undefined {
  const names = path.toLowerCase().split('/');
  const isHarmless = isFolder || isCodeName(names.at(-1) ?? '');
  return names.find((name) => isSecretName(name) && !(isHarmless && AMBIGUOUS_NAMES.has(name)));
}

/** Whether `path` is `folder` or lies under it, by whole segments. Both must be resolved. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export interface Boundary {
  root: string;
  /** The service's own data and configuration. */
  excluded: readonly string[];
}

export function isSecret({ root, excluded }: Boundary, path: string, isFolder = false): boolean {
  return (
    excluded.some((own) => isInside(own, path)) ||
    root.split(sep).some((name) => SECRET_FOLDERS.has(name.toLowerCase())) ||
    secretNameIn(relative(root, path).replaceAll(sep, '/'), isFolder) !== undefined
  );
}

/** For the paths that git names. They come from its index, which can be made to hold any path. */
export function isShowable(boundary: Boundary, path: string): boolean {
  return isInside(boundary.root, path) && !isSecret(boundary, path);
}
