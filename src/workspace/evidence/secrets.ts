import { relative, sep } from 'node:path';

const SECRET_FOLDERS = new Set(['.git', '.ssh', '.gnupg', '.aws', '.azure', '.kube', '.docker']);

const SECRET_NAMES = [
  /^\.env(?!\.(example|sample|template|dist)$)([._-].*|rc)?$/,
  /\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfstate|tfvars)$/,
  /^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/,
  /^[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)$/,
  /^\.?(credentials|secrets?)\.(json|ya?ml|toml|ini|txt)$/,
  /^(credentials|kubeconfig|service[-_]?account.*\.json)$/,
];

/** Whether a name is a secret's. Case is ignored, as some file systems ignore it. */
export function isSecretName(name: string): boolean {
  const lower = name.toLowerCase();
  return SECRET_FOLDERS.has(lower) || SECRET_NAMES.some((pattern) => pattern.test(lower));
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

export function isSecret({ root, excluded }: Boundary, path: string): boolean {
  return (
    excluded.some((own) => isInside(own, path)) ||
    root.split(sep).some((name) => SECRET_FOLDERS.has(name.toLowerCase())) ||
    relative(root, path).split(sep).some(isSecretName)
  );
}

/** For the paths that git names. They come from its index, which can be made to hold any path. */
export function isShowable(boundary: Boundary, path: string): boolean {
  return isInside(boundary.root, path) && !isSecret(boundary, path);
}
