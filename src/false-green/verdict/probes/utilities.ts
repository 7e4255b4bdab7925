/** Programs that read, move or print things, and so exercise none of a project's code. */
const UTILITIES = new Set(
  `. : [ [[ (( 7z ack ag alias apply_patch awk base64 basename bat bc break cal cat cd chgrp chmod chown clear cloc cmp code column comm
  command continue cp crontab cut date dd declare df diff dig dirname dirs disown du echo ed egrep env eval exit export expr eza false fd
  fgrep file find fold free gawk getent gh git glab grep gsed gunzip gzip hash head hexdump hg history hostname iconv id install
  jj jobs join jq kill killall less ln local locate ls man md5 md5sum mkdir mktemp more mv nano nl nproc nslookup od open paste patch
  pbcopy pbpaste ping pkill popd printenv printf pushd pwd read readlink realpath return rev rg rm rmdir rsync scp sd sed seq set
  sha1sum sha256sum shasum shift sleep sort source split stat strings svn sw_vers sync tac tail tar tee test tokei touch tput tr trap
  trash tree true truncate type ulimit umask uname uniq unlink unset unzip uptime vi vim wait wc whereis which whoami xargs xattr
  xdg-open xxd yes yq zcat zip ffmpeg apt apt-get apk brew dnf yum pip pip3 pipx gem conda rustup nvm asdf systemctl launchctl service
  journalctl get-content get-childitem select-string select-object where-object foreach-object sort-object measure-object out-string
  out-null set-content add-content set-location write-host write-output test-path remove-item copy-item move-item new-item`.split(
    /\s+/,
  ),
);

export const isUtility = (program: string): boolean => program === '' || UTILITIES.has(program.toLowerCase());
