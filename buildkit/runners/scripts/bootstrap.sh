#!/bin/bash
# Turns the unpacked debs of $DEBS into an installed Debian system.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
mkdir -p /buildkit /var/lib/dpkg
touch /var/lib/dpkg/status
printf '#!/bin/sh\nexit 101\n' > /usr/sbin/policy-rc.d
chmod +x /usr/sbin/policy-rc.d
printf '%s\n' force-unsafe-io 'path-exclude=/usr/share/'{man,info,locale}'/*' > /etc/dpkg/dpkg.cfg.d/buildkit
echo 'APT::Sandbox::User "root";' > /etc/apt/apt.conf.d/buildkit

ln -s mawk /usr/bin/awk
dpkg --force-depends --install "$DEBS"/base-passwd_*.deb
dpkg --force-depends --install "$DEBS"/base-files_*.deb
rm /usr/bin/awk
dpkg --force-depends --install "$DEBS"/{mawk,libc6}_*.deb
dpkg --force-depends --skip-same-version --unpack "$DEBS"/*.deb
dpkg --configure --pending
