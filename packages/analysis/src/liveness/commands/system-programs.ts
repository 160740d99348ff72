// General programs, none of which loads a project's code by convention: whatever one reads, its command names.
import { wordSet } from '../../graph/framework-rule.ts';

const PROGRAMS = wordSet(
  Object.values({
    files: `basename cat chgrp chmod chown cksum cmp comm cp dd df diff dirname du fd file find install ln ls md5 md5sum
      mkdir mkfifo mktemp mount mv patch readlink realpath rename rm rmdir rsync sha1sum sha256sum sha512sum shasum shred
      stat sync touch tree truncate umount unlink xattr setfacl del copy xcopy robocopy dir move ren rd md`,
    text: `ag awk base64 bc column cut dos2unix egrep envsubst expand expr fgrep fmt fold gawk grep gsed head hexdump iconv
      jq join less more nl numfmt od paste perl rev rg sed seq shuf sort split strings tac tail tee tr uniq unix2dos wc
      xmllint xmlstarlet xsltproc xml_grep xxd yes yq ex vi vim nano msgfmt msgmerge xgettext pandoc dot`,
    processes: `arch at chroot chronic clear crond cron crontab date dbus-run-session dmesg doas dumb-init catatonit env flock free getconf
      update-locale getent getopt ts udevadm gosu hostname id ionice killall ldconfig ldd locale locale-gen localedef logger lsb_release lscpu lsof fuser nice
      nohup nproc open pgrep pidof pkill printenv ps service setcap setsid sleep stdbuf stty su su-exec sudo sw_vers sysctl
      systemctl systemd-detect-virt journalctl launchctl taskkill time timeout tini tmux screen top tput tty uname unbuffer uptime uuidgen watch
      whereis which where who whoami xargs xdg-open xvfb-run nvidia-smi man hyperfine cpupower pwgen lcov genhtml fc-cache osascript pbcopy`,
    windows: `attrib certreq clip explorer findstr icacls ipconfig msbuild net netsh nssm nuget powercfg reg sc schtasks subst takeown
      tasklist vswhere wmic wsl iscc rcedit`,
    terminals: `banner bat btop cloc cowsay delta dialog entr eza figlet fswatch fzf gum htop inotifywait lolcat notify-send pv reset
      say scc sd sponge tokei watchexec whiptail zenity code cursor codium xclip xdotool xset wl-copy`,
    checkers: `actionlint checkov codeql dive dockle gitleaks kubeconform kubeval lychee osv-scanner semgrep snyk sonar-scanner tflint tfsec
      trufflehog vale yamlfmt yamllint zizmor ab oha hey siege wrk vegeta grpcurl httpie xh hurl nmap traceroute whois`,
    clusters: `age colima ctr crictl dockerd dockerize doppler eksctl envdir flux helmfile infisical istioctl k9s kubeadm kubectx kubeseal
      minio mc nerdctl op oras packer sops supervisorctl s6-setuidgid runuser terragrunt vagrant vault tailscale caddy
      haproxy httpd apache2ctl apachectl a2enmod a2ensite htpasswd memcached mailpit mailhog litestream ollama`,
    // A message that lost its quotes, a function from a file that was not found, or PowerShell in a step that names no shell.
    words:
      'abort catch debug die elseif err error fail fatal foreach info log not note success throw try usage warn warning',
    users: 'addgroup adduser chpasswd deluser groupadd groupdel groupmod groups passwd useradd userdel usermod',
    shells: 'call ash bash cmd dash fish ksh powershell pwsh sh zsh shellcheck shfmt',
    tasks: 'make gmake just task',
    archives:
      '7z gtar ar brotli bunzip2 bzip2 cpio ditto gunzip gzip pigz lz4 unrar tar unxz unzip upx xz zcat zip zstd',
    network: `curl iwr dig ftp host ifconfig ip iptables nc ncat netcat netstat ngrok nslookup ping scp sftp socat ss ssh ssh-add
      ssh-agent ssh-keygen ssh-keyscan sshpass telnet wget wg ipsec tcpdump nginx nginx-debug certbot cloudflared openvpn ufw wait-for wait-for-it`,
    versionControl: 'git git-lfs git-cliff hg svn gh glab hub',
    containers: `buildah docker docker-compose podman podman-compose skopeo crane hadolint trivy grype syft kubectl kind
      kustomize helm k3d minikube oc argocd`,
    systemPackages: `add-apt-repository apk apt apt-cache apt-get apt-install apt-key aptitude brew choco debconf-set-selections dnf dpkg
      dpkg-query dpkg-reconfigure pkg_add pkgin refreshenv apt-mark flatpak microdnf pacman pkg port rpm scoop snap update-alternatives update-crypto-policies update-ca-certificates winget yum
      zypper`,
    databases: `createdb createuser dropdb initdb mariadb mariadb-admin mongo mongod mongodump mongorestore mongosh mysql
      mysqladmin mysqld mysqldump pg_ctl pg_dump pg_isready pg_restore postgres psql redis-cli redis-server sqlcmd sqlite3
      rabbitmqctl clickhouse-client cqlsh dropuser duckdb influx mariadb-dump mongoexport mongoimport pg_dumpall pg_ctlcluster pgcli valkey-cli valkey-server`,
    uploads: 'aws az cloudsmith doctl gcloud gsutil rclone s3cmd codecov coveralls crowdin smokeshow',
    signing:
      'certutil codesign cosign gpg gpg2 keytool jarsigner minisign mkcert notarytool openssl security signtool xcrun',
    packaging:
      'appimagetool create-dmg debuild dpkg-buildpackage dpkg-deb fakeroot hdiutil lintian linuxdeploy appstreamcli candle light pkgutil productbuild aptly createrepo_c msiexec wingetcreate makensis nfpm pkgbuild rpmbuild',
    compilers: `as autoconf automake autoreconf c++ cc ccache clang clang++ clang-format cmake g++ gcc ld lipo musl-gcc ninja nm
      objcopy objdump otool patchelf pkg-config ranlib readelf sccache strip xx-apk xx-apt xx-apt-get xx-cargo xx-clang xx-go xx-info xx-verify install_name_tool lld mold llvm-cov llvm-profdata
      llvm-strip wasm-opt wasm-strip qemu-img`,
    // Not `rake` or `ansible`: the first compiles scripts by convention, and the second loads Python modules so.
    otherLanguages: `bundle composer cpan cpanm dart dotnet fastlane flutter gem lua luarocks mix nu php pod rubocop ruby swift
      swiftlint terraform tofu xcodebuild xcpretty xcbeautify fvm adb xed zig`,
    media:
      'convert ffmpeg ffprobe iconutil inkscape magick optipng rsvg-convert sips cwebp exiftool gifsicle gs jpegoptim mogrify oxipng pngquant sox tesseract pdflatex xelatex latexmk plantuml asciidoctor asciinema vhs',
  }).join(' '),
);

export function isSystemProgram(name: string): boolean {
  return PROGRAMS.has(name);
}

/** A manager of versions that installs tools, or runs the one that the command names. Its own tasks are not read. */
export function onlySuppliesTools(program: string, [verb = '']: readonly string[]): boolean {
  return (
    /^(?:mise|asdf|direnv)$/.test(program) && /^(?:exec|x|install|use|trust|activate|allow|reshim|plugin)$/.test(verb)
  );
}
