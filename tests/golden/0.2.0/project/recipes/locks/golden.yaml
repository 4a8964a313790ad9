# Written by `buildkit lock`.
format: '1'
layers:
  base:
    snapshots: [20261122T091544Z]
    asked: ['?essential', apt]
    installed-size: 114284544
    files:
      apt: {version: 3.0.4, size: 1453228, file: pool/main/a/apt/apt_3.0.4_amd64.deb, sha256: 15c2030e0fb46580af4f1b4cc303f4bd26da781b004e99763bc9eff7cf8e19b8}
      base-files: {version: 13.8+deb13u8, size: 88324, file: pool/main/b/base-files/base-files_13.8+deb13u8_amd64.deb, sha256: f5a0546098f38bad5843380521781fe7214e5a283d3bed63f79c505545f262af}
      base-passwd: {version: 3.6.7, size: 53712, file: pool/main/b/base-passwd/base-passwd_3.6.7_amd64.deb, sha256: cf31c6956ab5f65815d9d9ea1615c4f78ecd2893c31119658248a4756cee83e7}
      bash: {version: 5.2.37-2+b10, size: 1500792, file: pool/main/b/bash/bash_5.2.37-2+b10_amd64.deb, sha256: 2fd7b04f1b7caa29c4e683f5216e6af354a41e3cdcf6e75394d7cda680f9ab82}
      bsdutils: {version: '1:2.41.5-0+deb13u1', size: 110208, file: pool/main/u/util-linux/bsdutils_2.41.5-0+deb13u1_amd64.deb, sha256: d935a5102752a1108bdf1e815c89a84ac88d1949bf049a784178f946a09b14da}
      coreutils: {version: 9.7-3, size: 3023556, file: pool/main/c/coreutils/coreutils_9.7-3_amd64.deb, sha256: 1299ab6f9389a288eb2f5f3dd222c26cc777b9a2d5ecb6ee4cbd340cebcdada2}
      dash: {version: 0.5.12-12, size: 98504, file: pool/main/d/dash/dash_0.5.12-12_amd64.deb, sha256: a8902cb6d8650134764a25fb80aec8589d858ef71ece1680a62e84816c37bb04}
      debconf: {version: 1.5.91, size: 121088, file: pool/main/d/debconf/debconf_1.5.91_all.deb, sha256: 1ddc7e6c5925f748eefb7ca811d98e049f18c158bb21fbc7e122262ce6011e49}
      debian-archive-keyring: {version: '2025.1', size: 179244, file: pool/main/d/debian-archive-keyring/debian-archive-keyring_2025.1_all.deb, sha256: 9ea7778e443144ca490668737a8ab22dd3e748bb99e805e22ec055abeb3c7fac}
      debianutils: {version: 5.23.2, size: 92360, file: pool/main/d/debianutils/debianutils_5.23.2_amd64.deb, sha256: 720e43fda316676076498b4224ad3318049deafe60cc7c601011048de03ee97d}
      diffutils: {version: '1:3.10-4', size: 386504, file: pool/main/d/diffutils/diffutils_3.10-4_amd64.deb, sha256: d3412669f7ae53ba895c3a509620ea7494ec1a36faa204c5215442ced381a479}
      dpkg: {version: 1.22.22, size: 1537216, file: pool/main/d/dpkg/dpkg_1.22.22_amd64.deb, sha256: 3e800c6d75e8e709007ed1c356e5fa8509a75c1694fb0a1183709abc9cfdc1f3}
      findutils: {version: 4.10.0-3, size: 700008, file: pool/main/f/findutils/findutils_4.10.0-3_amd64.deb, sha256: 3edf02b016456b6a98cefdbab99c5ce6f829b786f63affe970badea221aecfc7}
      gcc-14-base: {version: 14.2.0-19, size: 49432, file: pool/main/g/gcc-14/gcc-14-base_14.2.0-19_amd64.deb, sha256: 5b6825de4263824b78c4c51f6476414f3b4e89c2ab63e81dc8b9b5501e867cf6}
      grep: {version: 3.11-4, size: 431488, file: pool/main/g/grep/grep_3.11-4_amd64.deb, sha256: 2d78ed07d86a530ebf538f05cb2415f37c8daf908596bc32fc2563cc7e88c55a}
      gzip: {version: 1.13-1+deb13u1, size: 138608, file: pool/main/g/gzip/gzip_1.13-1+deb13u1_amd64.deb, sha256: 74cf12212beee4ab8d473bdc0107abf9e8cef737492198e2f4944a19f142b0ac}
      hostname: {version: '3.25', size: 11024, file: pool/main/h/hostname/hostname_3.25_amd64.deb, sha256: 9c2a27e5d4d87137211fe46631b05b2ee8892ec76aae926304e4485ba02e1015}
      init-system-helpers: {version: 1.69~deb13u1, size: 39360, file: pool/main/i/init-system-helpers/init-system-helpers_1.69~deb13u1_all.deb, sha256: addf78073e1cbc5a5508937e11d2571055e29835e00ee8fab52a66775649378f}
      libacl1: {version: 2.3.2-2+b1, size: 32860, file: pool/main/a/acl/libacl1_2.3.2-2+b1_amd64.deb, sha256: 08074f01e384bc07c0c2d79a58cf4a6523f71cf75d1808101c79617656c9a39d}
      libapt-pkg7.0: {version: 3.0.4, size: 1113872, file: pool/main/a/apt/libapt-pkg7.0_3.0.4_amd64.deb, sha256: 577eb8f489de419290102364892dbd13ca256297b61f96d61b114fd4ac18be41}
      libattr1: {version: '1:2.5.2-3', size: 22876, file: pool/main/a/attr/libattr1_2.5.2-3_amd64.deb, sha256: 606b5ee12ea2786be607a17f40c1fb5e65c76ceaff66665bdf8f8c6c1b71d1fb}
      libaudit-common: {version: '1:4.0.2-2+deb13u1', size: 12812, file: pool/main/a/audit/libaudit-common_4.0.2-2+deb13u1_all.deb, sha256: b9d32e5ff04fd747aacb7d6b3ebbbbf734ddefb2f1695f0b1b2a4b5e51b1052e}
      libaudit1: {version: '1:4.0.2-2+deb13u1', size: 57680, file: pool/main/a/audit/libaudit1_4.0.2-2+deb13u1_amd64.deb, sha256: 3d1dd3f031a56f01b747e2acc0e14575212580e6fa63d800c44cb0a31f1edfd7}
      libblkid1: {version: 2.41.5-0+deb13u1, size: 171612, file: pool/main/u/util-linux/libblkid1_2.41.5-0+deb13u1_amd64.deb, sha256: 81535f3c2c0efc732965907c8749103a0a26377c761622c9ce39b4c92dcde52f}
      libbz2-1.0: {version: 1.0.8-6, size: 37912, file: pool/main/b/bzip2/libbz2-1.0_1.0.8-6_amd64.deb, sha256: cba4cda04244b5e481bb15524bc3c983a7d1b6f330013b9b381706a2fcb65310}
      libc-bin: {version: 2.41-12+deb13u5, size: 638876, file: pool/main/g/glibc/libc-bin_2.41-12+deb13u5_amd64.deb, sha256: f30ee7381a9c6a3936165259bcd58e65f4b288e351606d200c8435724c5876dd}
      libc6: {version: 2.41-12+deb13u5, size: 2850108, file: pool/main/g/glibc/libc6_2.41-12+deb13u5_amd64.deb, sha256: b59b0625cd1a791375d40dab23a4d5d3d0641e3d0a773501becdc3725b7f99cf}
      libcap-ng0: {version: 0.8.5-4+b1, size: 17584, file: pool/main/libc/libcap-ng/libcap-ng0_0.8.5-4+b1_amd64.deb, sha256: 20a9e4b0619a3eb2566338223bed135dde5a601eaa2f8fdd5f20b94506addcac}
      libcap2: {version: '1:2.75-10+deb13u1+b3', size: 28988, file: pool/main/libc/libcap2/libcap2_2.75-10+deb13u1+b3_amd64.deb, sha256: 89fc4d34fc7a28ad6f0fcd0c561ab253b9dedf6f77f5a000b47c276c8295bf67}
      libcrypt1: {version: '1:4.4.38-1', size: 90072, file: pool/main/libx/libxcrypt/libcrypt1_4.4.38-1_amd64.deb, sha256: 0ebc144d662e3197982d1bf3a7b8b35ca845e54c68811de0328b1f0d7c67585c}
      libdb5.3t64: {version: 5.3.28+dfsg2-9, size: 703676, file: pool/main/d/db5.3/libdb5.3t64_5.3.28+dfsg2-9_amd64.deb, sha256: 18d02510ee78b67e4504ba050176797a200ff24214a7cd318082ab60ad7bf3fc}
      libdebconfclient0: {version: '0.280', size: 10632, file: pool/main/c/cdebconf/libdebconfclient0_0.280_amd64.deb, sha256: 25acadc8b394bc86d05df16e70975e523f8f839a7d8d6d5e22c1cafdcef741aa}
      libgcc-s1: {version: 14.2.0-19, size: 72772, file: pool/main/g/gcc-14/libgcc-s1_14.2.0-19_amd64.deb, sha256: 3c71917b490d1a17aed43196a2787a256ecf060526cdb20216a74bedc061b150}
      libgmp10: {version: '2:6.3.0+dfsg-3', size: 560220, file: pool/main/g/gmp/libgmp10_6.3.0+dfsg-3_amd64.deb, sha256: d0d0265eb01770f17afd0f7c8c0622f80479dcfbbe13653a0debeec61464e622}
      libhogweed6t64: {version: 3.10.1-1, size: 335240, file: pool/main/n/nettle/libhogweed6t64_3.10.1-1_amd64.deb, sha256: b059ed155115ac09da295322de48ee1ed58ef5fa45edcc9e12ff0e94636ef25f}
      liblastlog2-2: {version: 2.41.5-0+deb13u1, size: 28772, file: pool/main/u/util-linux/liblastlog2-2_2.41.5-0+deb13u1_amd64.deb, sha256: abb76aecbf51479e6e193873dfddaa1b88667dc0b1db82a11286a67550ba1557}
      liblz4-1: {version: 1.10.0-4, size: 63900, file: pool/main/l/lz4/liblz4-1_1.10.0-4_amd64.deb, sha256: c31ec4c7c82755a38b2f3fe066fc0c5518cc91a601a268fbcd19bdacb1f22e1e}
      liblzma5: {version: 5.8.1-1+deb13u2, size: 309696, file: pool/main/x/xz-utils/liblzma5_5.8.1-1+deb13u2_amd64.deb, sha256: b38acab30f295bf1066a6632e31cbd0a1980f2924b38040cda131d5dea5384ec}
      libmd0: {version: 1.1.0-2+b1, size: 36272, file: pool/main/libm/libmd/libmd0_1.1.0-2+b1_amd64.deb, sha256: 7244ec3839b61fac0c1884fe08aaa040f26e8f1f35f1f5d3482eacefd30d1b44}
      libmount1: {version: 2.41.5-0+deb13u1, size: 210408, file: pool/main/u/util-linux/libmount1_2.41.5-0+deb13u1_amd64.deb, sha256: 6d00f45f2e80e078e906e3eedecd3ba6913e39fef49bff361ee583f17f00ec05}
      libnettle8t64: {version: 3.10.1-1, size: 305436, file: pool/main/n/nettle/libnettle8t64_3.10.1-1_amd64.deb, sha256: 1b03d4a9cd9c8143ba50fe6396f36937e901a317d492d179f4596862c1731cfe}
      libpam-modules: {version: 1.7.0-5, size: 178696, file: pool/main/p/pam/libpam-modules_1.7.0-5_amd64.deb, sha256: 9679ade117f8775ac0471f48a92652ab8e8dcda4e2ff06de75158cded9cfd83c}
      libpam-modules-bin: {version: 1.7.0-5, size: 49116, file: pool/main/p/pam/libpam-modules-bin_1.7.0-5_amd64.deb, sha256: cc72066d008444317738e8e931d6131b301466b4e2dd5ef5baa75fb1a45d61a7}
      libpam-runtime: {version: 1.7.0-5, size: 248720, file: pool/main/p/pam/libpam-runtime_1.7.0-5_all.deb, sha256: b02792c9ed6174db695a653b95ef3629fdac3a73ba1eff1754ab161b5711bfbf}
      libpam0g: {version: 1.7.0-5, size: 69880, file: pool/main/p/pam/libpam0g_1.7.0-5_amd64.deb, sha256: 4f5bde27d8df2de6ea8990319b42d9974f56a3ba9907ce7296fd0f8964fc9fb1}
      libpcre2-8-0: {version: 10.46-1~deb13u3, size: 299148, file: pool/main/p/pcre2/libpcre2-8-0_10.46-1~deb13u3_amd64.deb, sha256: e226f661d918f04daf38cdbc4806b7ed7d6ef95c7eb0ade692fc350e31970040}
      libseccomp2: {version: 2.6.0-2, size: 51712, file: pool/main/libs/libseccomp/libseccomp2_2.6.0-2_amd64.deb, sha256: 89d5138e05fb6a86b9afd8b54dc0fb4b14f4c27c05e6c5f767c2132bdf808531}
      libselinux1: {version: 3.8.1-1, size: 84680, file: pool/main/libs/libselinux/libselinux1_3.8.1-1_amd64.deb, sha256: 68bb8d32bd8d6d7d2f5952a169db03d1484b46ae1e52abccdec42a19dccea5d5}
      libsmartcols1: {version: 2.41.5-0+deb13u1, size: 143216, file: pool/main/u/util-linux/libsmartcols1_2.41.5-0+deb13u1_amd64.deb, sha256: d96bac9c8805685f2734885098a214b82950da6ebb182c27a6b7a124a0323392}
      libsqlite3-0: {version: 3.46.1-7+deb13u2, size: 914584, file: pool/main/s/sqlite3/libsqlite3-0_3.46.1-7+deb13u2_amd64.deb, sha256: 0a459adaffd901109f7811ab65f58e7a957b4907d05539cf3d1184efdcde0468}
      libssl3t64: {version: 3.5.9-1~deb13u1, size: 2464736, file: pool/main/o/openssl/libssl3t64_3.5.9-1~deb13u1_amd64.deb, sha256: ffefb9af363e0e4592251b2533eb06453c8e470f7772e40263c4b2129251a6d5}
      libstdc++6: {version: 14.2.0-19, size: 713628, file: pool/main/g/gcc-14/libstdc++6_14.2.0-19_amd64.deb, sha256: ab1fa05837aa7a92aae748fd07a18a35f7d18bb4a71c4724fe2bbf0e32089de0}
      libsystemd0: {version: 257.13-1~deb13u1, size: 454648, file: pool/main/s/systemd/libsystemd0_257.13-1~deb13u1_amd64.deb, sha256: ab0d4127b5e46e6f8c015a1db15a62ba9ae274cdefa150083adf90ada0600ea1}
      libtinfo6: {version: 6.5+20250216-2, size: 348380, file: pool/main/n/ncurses/libtinfo6_6.5+20250216-2_amd64.deb, sha256: 8b9f6a7983e9418564e48a627518de4c03917b56efe68d7f3e93bd8fffa1cc10}
      libudev1: {version: 257.13-1~deb13u1, size: 152300, file: pool/main/s/systemd/libudev1_257.13-1~deb13u1_amd64.deb, sha256: 5d41c284f5a93b05bc7d648b61a02dd2bb9ff05b2261ad1a8b7d96044a0cfa88}
      libuuid1: {version: 2.41.5-0+deb13u1, size: 37848, file: pool/main/u/util-linux/libuuid1_2.41.5-0+deb13u1_amd64.deb, sha256: c1bf4c4c3ff48c57fabf93307dfb56996b60cfa33927afc4158b5db36fb2721e}
      libxxhash0: {version: 0.8.3-2, size: 27096, file: pool/main/x/xxhash/libxxhash0_0.8.3-2_amd64.deb, sha256: 81da7064d56fc044f5db4bb3c1e80ff50a4986dcbbf80d958eeca565b44c157f}
      libzstd1: {version: 1.5.7+dfsg-1, size: 303836, file: pool/main/libz/libzstd/libzstd1_1.5.7+dfsg-1_amd64.deb, sha256: 2f6a2aeacfc925eba8b00ac9139bc4bfccf8cacb09eb93de067074b26948eef9}
      mawk: {version: 1.3.4.20250131-1, size: 140808, file: pool/main/m/mawk/mawk_1.3.4.20250131-1_amd64.deb, sha256: ade14470c4dff8921bca6ca8b1ea20eadc0f2178b48caff3c74534b17a633292}
      ncurses-base: {version: 6.5+20250216-2, size: 273216, file: pool/main/n/ncurses/ncurses-base_6.5+20250216-2_all.deb, sha256: 190e775260a38973c415a36ae99f33ad1b37ea6ca99929d7c5d53843fc23e914}
      ncurses-bin: {version: 6.5+20250216-2, size: 438372, file: pool/main/n/ncurses/ncurses-bin_6.5+20250216-2_amd64.deb, sha256: 40a525f4761e9ed4b8adcd1783cb9a6467ff8008215ae99b3597825bdefc61e4}
      openssl-provider-legacy: {version: 3.5.9-1~deb13u1, size: 322440, file: pool/main/o/openssl/openssl-provider-legacy_3.5.9-1~deb13u1_amd64.deb, sha256: 67c70904c8d494b4631e136a6bdb692cbb44515757d63c55e7bd1d2016f9f09f}
      perl-base: {version: 5.40.1-6+deb13u1, size: 1666320, file: pool/main/p/perl/perl-base_5.40.1-6+deb13u1_amd64.deb, sha256: b795464137a0f4d443fc9284f4b93e883fb83883cb533adf300ac660807a352a}
      sed: {version: 4.9-2+deb13u1, size: 330696, file: pool/main/s/sed/sed_4.9-2+deb13u1_amd64.deb, sha256: 7071270ed4f6adda55bc4f926347fb847bacaffbdee3dff917bc6006ed7e3775}
      sqv: {version: 1.3.0-3+b2, size: 661428, file: pool/main/r/rust-sequoia-sqv/sqv_1.3.0-3+b2_amd64.deb, sha256: 97760aa17acceee0cace13d9edbed781d891b43e0dec0d6ddc4bd5e4c3ac65aa}
      sysvinit-utils: {version: 3.14-4, size: 34060, file: pool/main/s/sysvinit/sysvinit-utils_3.14-4_amd64.deb, sha256: c7e957360dff89675b491e501b00047cf750695178cabab167c92fc260d358ec}
      tar: {version: 1.35+dfsg-3.1, size: 814968, file: pool/main/t/tar/tar_1.35+dfsg-3.1_amd64.deb, sha256: 214c02e1aa291076a3147b8a4c4cae02fadf4c67df629186e3e313726faef1de}
      util-linux: {version: 2.41.5-0+deb13u1, size: 1242392, file: pool/main/u/util-linux/util-linux_2.41.5-0+deb13u1_amd64.deb, sha256: 7d5b1176cc3d8cc6b290b3ec17af458f362d9200845f30da22057a8198744430}
      zlib1g: {version: '1:1.3.dfsg+really1.3.1-1+deb13u1', size: 88720, file: pool/main/z/zlib/zlib1g_1.3.dfsg+really1.3.1-1+deb13u1_amd64.deb, sha256: 8c27c342230503b73dfde629642c3b352e87b554e06d60cf58772f236a305ceb}
  runtime:
    snapshots: [20261122T091544Z]
    asked: [ca-certificates, libamdhip64-5, python3-numpy, python3-pip, python3-venv]
    after: c4acbda00538a5db1dda06b0fe16d1c916a10091e671987afe687cd7c5efaaa4
    installed-size: 330885120
    files:
      ca-certificates: {version: 20250419+deb13u1, size: 160720, file: pool/main/c/ca-certificates/ca-certificates_20250419+deb13u1_all.deb, sha256: c10585ac22c7f617a73d394eea29ba71d0356f350ae973b19043d1b017f80f54}
      libamd-comgr2: {version: 6.0+git20231212.4510c28+dfsg-3+b2, size: 13040856, file: pool/main/r/rocm-compilersupport/libamd-comgr2_6.0+git20231212.4510c28+dfsg-3+b2_amd64.deb, sha256: e6de3c9c6b1fa5e6c87882d094484fe0ad0560c61413abd0d28582c4a40de460}
      libamdhip64-5: {version: 5.7.1-6+deb13u1, size: 8923692, file: pool/main/r/rocm-hipamd/libamdhip64-5_5.7.1-6+deb13u1_amd64.deb, sha256: a60c313b59c09d776190a6e70b13337992240227f365ce4b91bb476d47a776d7}
      libblas3: {version: 3.12.1-6, size: 159604, file: pool/main/l/lapack/libblas3_3.12.1-6_amd64.deb, sha256: 4af245ecafc30bfa1de9d20af02fec96654ead2f06b1dac40cb03fc9eb0bfbe6}
      libbsd0: {version: 0.12.2-2, size: 130968, file: pool/main/libb/libbsd/libbsd0_0.12.2-2_amd64.deb, sha256: e5a85986fa6bec3307ab1bc860736b478b331882bc45e17675a7bdf88eecb43a}
      libdrm-amdgpu1: {version: 2.4.124-2, size: 22632, file: pool/main/libd/libdrm/libdrm-amdgpu1_2.4.124-2_amd64.deb, sha256: c1d97a5e32e2bc68e833b8abeae026b6306198e87ee4396a7ffecd4779caefbf}
      libdrm-common: {version: 2.4.124-2, size: 8288, file: pool/main/libd/libdrm/libdrm-common_2.4.124-2_all.deb, sha256: 9a8a6c65c165e9964f106fb4ac710959b5d33e0790227e3ab6b27c4742d1254a}
      libdrm2: {version: 2.4.124-2, size: 39032, file: pool/main/libd/libdrm/libdrm2_2.4.124-2_amd64.deb, sha256: fe2276901c7cd7b8079de63072d37fe1cbeb4eb001a3bc1f1d662ad89aa0890e}
      libedit2: {version: 3.1-20250104-1, size: 93832, file: pool/main/libe/libedit/libedit2_3.1-20250104-1_amd64.deb, sha256: b002ea172b9c1e34a67bc497c523c67bb74c3f0a4e98113cb083990a1f1d3bfe}
      libelf1t64: {version: 0.192-4, size: 189408, file: pool/main/e/elfutils/libelf1t64_0.192-4_amd64.deb, sha256: 94497b7e17b6f574a0605b380d454e20d3f01a9c63b70c2a2263f679d30053e1}
      libexpat1: {version: 2.9.0-1~deb13u1, size: 125744, file: pool/main/e/expat/libexpat1_2.9.0-1~deb13u1_amd64.deb, sha256: feff874772cae904ae4d24e917b35664952bec4b4ae9100a4edda5a7fa746832}
      libffi8: {version: 3.4.8-2, size: 24144, file: pool/main/libf/libffi/libffi8_3.4.8-2_amd64.deb, sha256: 0ebdc340de33333639c3c63874cd4b15ac2e83dfa1ef3053b7eefaf4919f4f68}
      libgfortran5: {version: 14.2.0-19, size: 836252, file: pool/main/g/gcc-14/libgfortran5_14.2.0-19_amd64.deb, sha256: 11b62b53f4704de557e44b510e18a1a2106bcd9a3fc31a475a45952a9aa3dbb2}
      libhsa-runtime64-1: {version: 6.1.2-3, size: 535368, file: pool/main/r/rocr-runtime/libhsa-runtime64-1_6.1.2-3_amd64.deb, sha256: 5633b84b2f6527b19d70db064cfbbaf37b426f3a1a826316de115c8acb8c196d}
      libhsakmt1: {version: 6.2.4+ds-1, size: 61084, file: pool/main/r/roct-thunk-interface/libhsakmt1_6.2.4+ds-1_amd64.deb, sha256: 1fd49134be5a29e0b978d230ffda6b419421e1237dac77e86131dba9f2037147}
      liblapack3: {version: 3.12.1-6, size: 2446688, file: pool/main/l/lapack/liblapack3_3.12.1-6_amd64.deb, sha256: abfc59c8410beee738617bb6daf86b295e45ec0bd08cc0e97bfecc3cfa40fe75}
      libllvm17t64: {version: '1:17.0.6-22+b2', size: 23642748, file: pool/main/l/llvm-toolchain-17/libllvm17t64_17.0.6-22+b2_amd64.deb, sha256: 7a17e701bac905cc71df20abc674b4ee1b08af99b43d4c153628f23c907b8ee2}
      libncursesw6: {version: 6.5+20250216-2, size: 135484, file: pool/main/n/ncurses/libncursesw6_6.5+20250216-2_amd64.deb, sha256: 47baa2e11579583654583a066b69bd5a5d2f22423081f707ed6c0c3ba6d538b7}
      libnuma1: {version: 2.0.19-1, size: 22212, file: pool/main/n/numactl/libnuma1_2.0.19-1_amd64.deb, sha256: e578583f73f8208564e5035b18aa729c441fc7ecb389c666923552e123f4d655}
      libpython3-stdlib: {version: 3.13.5-1, size: 10180, file: pool/main/p/python3-defaults/libpython3-stdlib_3.13.5-1_amd64.deb, sha256: 7e142ed64a81ccdd39714f213467bd365736ef341adb2be11be981f638b9175f}
      libpython3.13-minimal: {version: 3.13.5-2+deb13u5, size: 863168, file: pool/main/p/python3.13/libpython3.13-minimal_3.13.5-2+deb13u5_amd64.deb, sha256: a4aa6a9a8c77f87bfe545e1d14ec42c001d189ace90e3aa75deec882b39dee49}
      libpython3.13-stdlib: {version: 3.13.5-2+deb13u5, size: 1958624, file: pool/main/p/python3.13/libpython3.13-stdlib_3.13.5-2+deb13u5_amd64.deb, sha256: db161322a3481d2c0c3b9a3b9a03c3ab0e2b1718f54b88755fb4a3f939165b84}
      libreadline8t64: {version: 8.2-6, size: 168832, file: pool/main/r/readline/libreadline8t64_8.2-6_amd64.deb, sha256: eeadf2b5e755c9f183883feea2d9b5b28560284275d5f54d3e55d0923b1d0967}
      libxml2: {version: 2.12.7+dfsg+really2.9.14-2.1+deb13u3, size: 699724, file: pool/main/libx/libxml2/libxml2_2.12.7+dfsg+really2.9.14-2.1+deb13u3_amd64.deb, sha256: e0c6b63ce4602a036a526f60fe5e6c1586710688058d98fc1001b9b3147b7efd}
      libz3-4: {version: 4.13.3-1, size: 8560036, file: pool/main/z/z3/libz3-4_4.13.3-1_amd64.deb, sha256: 71383373523ef62d47eccf660cf6535c3febcbb3f88e54cb7a43124014b57359}
      media-types: {version: 13.0.0, size: 29336, file: pool/main/m/media-types/media-types_13.0.0_all.deb, sha256: 0788e4b0b72db1bcf74a19cb24c3511e7770ad0b341f0f30e361701c3072f53e}
      netbase: {version: '6.5', size: 12436, file: pool/main/n/netbase/netbase_6.5_all.deb, sha256: 76bafa92947ebd37b0a6f9ec6570412041f56edebc1c66d323731216d318471e}
      openssl: {version: 3.5.9-1~deb13u1, size: 1518324, file: pool/main/o/openssl/openssl_3.5.9-1~deb13u1_amd64.deb, sha256: faf53a993766c81f94f35b6a31202f0dcd936e1529791790a393aa59f41c0993}
      python3: {version: 3.13.5-1, size: 28244, file: pool/main/p/python3-defaults/python3_3.13.5-1_amd64.deb, sha256: c1388174dc7140e6c19a6dd39f8a0dcb38a835cd66c65644e0dded43d5223cb0}
      python3-minimal: {version: 3.13.5-1, size: 27248, file: pool/main/p/python3-defaults/python3-minimal_3.13.5-1_amd64.deb, sha256: a5d2371bebf3689f676e3f3bae800371bcc4392a8a51269e23d528249b399615}
      python3-numpy: {version: '1:2.2.4+ds-1', size: 5095572, file: pool/main/n/numpy/python3-numpy_2.2.4+ds-1_amd64.deb, sha256: eacb51b412e4621e4b6d631a479f6f0589522416e494d8da0e680f1863b5cb44}
      python3-numpy-dev: {version: '1:2.2.4+ds-1', size: 138728, file: pool/main/n/numpy/python3-numpy-dev_2.2.4+ds-1_amd64.deb, sha256: c051209f015056a27580a73a14301a64ce9577186e1367732e759349b6e0384d}
      python3-packaging: {version: 25.0-1, size: 56568, file: pool/main/p/python-packaging/python3-packaging_25.0-1_all.deb, sha256: d70c8469f6e9c6105e1ebcd3ebdc963f11dadbeddd89d2d1a2a3cb1c97d2ecbc}
      python3-pip: {version: 25.1.1+dfsg-1, size: 1456608, file: pool/main/p/python-pip/python3-pip_25.1.1+dfsg-1_all.deb, sha256: 065695050e5fe10f162201a5bbe8759837427c76c95b5fe57b0701bcd6070c56}
      python3-pip-whl: {version: 25.1.1+dfsg-1, size: 1507328, file: pool/main/p/python-pip/python3-pip-whl_25.1.1+dfsg-1_all.deb, sha256: e65351935aa4af2b10ae2abb5744f5059e9abad51aea6cd0cb825702010763f7}
      python3-setuptools-whl: {version: 78.1.1-0.1, size: 1268108, file: pool/main/s/setuptools/python3-setuptools-whl_78.1.1-0.1_all.deb, sha256: 0caf134e73ab90ffeaa5ce2529d73ea7d48078b2a9251ed9d1b7b514a61e9483}
      python3-venv: {version: 3.13.5-1, size: 1180, file: pool/main/p/python3-defaults/python3-venv_3.13.5-1_amd64.deb, sha256: 744ea5038e645ed22299e1bca47f76169b5665dd640df3492bdd1e21eba6cb76}
      python3-wheel: {version: 0.46.1-2, size: 21672, file: pool/main/w/wheel/python3-wheel_0.46.1-2_all.deb, sha256: 17b788ad15f8231e5058ed386cd6841d42b31937075b56caf4cf63263910e992}
      python3.13: {version: 3.13.5-2+deb13u5, size: 757492, file: pool/main/p/python3.13/python3.13_3.13.5-2+deb13u5_amd64.deb, sha256: 460c1fd72845516ac3ce9d1686916f3ab2e4c86f8a9746e14d26243a47e2b98d}
      python3.13-minimal: {version: 3.13.5-2+deb13u5, size: 2224552, file: pool/main/p/python3.13/python3.13-minimal_3.13.5-2+deb13u5_amd64.deb, sha256: c1fda9e7b1bf15b2fa75a238d8a8710e142fe14c722fc650c5fc614f078c9073}
      python3.13-venv: {version: 3.13.5-2+deb13u5, size: 5476, file: pool/main/p/python3.13/python3.13-venv_3.13.5-2+deb13u5_amd64.deb, sha256: b079db533ff9d9d11585d06c3b2a5c034d01453a1e915502ffece42fb0ce4a3f}
      readline-common: {version: 8.2-6, size: 69360, file: pool/main/r/readline/readline-common_8.2-6_all.deb, sha256: f77e8aa0bf0de618f11cb0b21658a4ed60f177d63b3cf26d7fc3706b6d0eaaa9}
      tzdata: {version: 2026f-0+deb13u1, size: 267528, file: pool/main/t/tzdata/tzdata_2026f-0+deb13u1_all.deb, sha256: 2c1c561091402883430d0d47c57a3c0aa00b44afc8a6239265065a87211a5c11}
  toolchain:
    snapshots: [20261122T091544Z]
    asked: [ccache, cmake, dpkg-dev, g++, hipcc=5.7.*, libmimalloc3, llvm-17, ninja-build, patch, rocm-cmake, xz-utils, zstd]
    after: 576584c4eb8bbc4b731ed3854d4f6cdb6bd16ae9802a87311ed18c5067d4b056
    installed-size: 753325056
    files:
      binutils: {version: 2.44-3, size: 265400, file: pool/main/b/binutils/binutils_2.44-3_amd64.deb, sha256: 6bc08c02539ba53b5e748142397144c499f9b20b5fa9bb56431545db124addeb}
      binutils-common: {version: 2.44-3, size: 2508768, file: pool/main/b/binutils/binutils-common_2.44-3_amd64.deb, sha256: 002da5d23f8757dee97a2c0a40e0e1d4d85a43da094488ee2ee7068d4d3691f9}
      binutils-x86-64-linux-gnu: {version: 2.44-3, size: 1013844, file: pool/main/b/binutils/binutils-x86-64-linux-gnu_2.44-3_amd64.deb, sha256: e6741ce95ff0f7a131c8d9faa3528ccbbc453078bbc62a97da81340ed7462c53}
      bzip2: {version: 1.0.8-6, size: 40520, file: pool/main/b/bzip2/bzip2_1.0.8-6_amd64.deb, sha256: 6b5fbe71f0fc41e85919bc4b3c514e6c47577c5005dbf1f5af6e4a49cc221aab}
      ccache: {version: 4.11.2-2, size: 710672, file: pool/main/c/ccache/ccache_4.11.2-2_amd64.deb, sha256: 08a3f49741c54a78325a85bfdce125e30026d697874b1bb37328916c47106506}
      clang-17: {version: '1:17.0.6-22+b2', size: 112676, file: pool/main/l/llvm-toolchain-17/clang-17_17.0.6-22+b2_amd64.deb, sha256: 22892d7d2af1084131153600611d7abb3a9fa475c28ae36c548fc7fb377b9de5}
      clang-tools-17: {version: '1:17.0.6-22+b2', size: 7937000, file: pool/main/l/llvm-toolchain-17/clang-tools-17_17.0.6-22+b2_amd64.deb, sha256: 4824083d34920cf3adea4fe9f21cc440130a19145b82b24fbe305898e3e814dc}
      cmake: {version: 3.31.6-2, size: 11969144, file: pool/main/c/cmake/cmake_3.31.6-2_amd64.deb, sha256: dee2fc94973325240604ffbca677a3f16b462fb6520946bd81be1ecbac770a02}
      cmake-data: {version: 3.31.6-2, size: 2268208, file: pool/main/c/cmake/cmake-data_3.31.6-2_all.deb, sha256: d9060145be892f43cd1888024114ceab019c81479d4b0a3383fe14cebe2295cb}
      cpp: {version: '4:14.2.0-1', size: 1568, file: pool/main/g/gcc-defaults/cpp_14.2.0-1_amd64.deb, sha256: a6ba40550aadec80437813e0fce5516574945ff40e72306a5b378c03af3a6544}
      cpp-14: {version: 14.2.0-19, size: 1280, file: pool/main/g/gcc-14/cpp-14_14.2.0-19_amd64.deb, sha256: 3bae5fe03c56c6d021900ab4fb79e35c6f75eee72a73fccc6f28a39db559d6a0}
      cpp-14-x86-64-linux-gnu: {version: 14.2.0-19, size: 11047460, file: pool/main/g/gcc-14/cpp-14-x86-64-linux-gnu_14.2.0-19_amd64.deb, sha256: ef274b5379f5f97fc71619d39ecc84d039d3e184570d207b909c90afaa5d79e0}
      cpp-x86-64-linux-gnu: {version: '4:14.2.0-1', size: 4840, file: pool/main/g/gcc-defaults/cpp-x86-64-linux-gnu_14.2.0-1_amd64.deb, sha256: d902f484e38bce59e82efc0df2fe20139a0932ca759ecafdfe6e5b6c72238eb8}
      dpkg-dev: {version: 1.22.22, size: 1337268, file: pool/main/d/dpkg/dpkg-dev_1.22.22_all.deb, sha256: 6d4020421740a70e1fb9c41b07f8bb8306d93aef6fea1a8ce11a1f839921f414}
      file: {version: '1:5.46-5', size: 43560, file: pool/main/f/file/file_5.46-5_amd64.deb, sha256: 5b980b02a7d91aab9cb50c65ac7e059678a36d36ed626ec52506442f4501a1a7}
      g++: {version: '4:14.2.0-1', size: 1344, file: pool/main/g/gcc-defaults/g++_14.2.0-1_amd64.deb, sha256: f86661c021ab2acb39ceb87315e7c2d4d420fdadc19945d5d589f3953410445c}
      g++-14: {version: 14.2.0-19, size: 22544, file: pool/main/g/gcc-14/g++-14_14.2.0-19_amd64.deb, sha256: 4706ab29eab3d81e93582b45b229fdedc71f1eec3071996a448cf2c8beb83f3a}
      g++-14-x86-64-linux-gnu: {version: 14.2.0-19, size: 12114812, file: pool/main/g/gcc-14/g++-14-x86-64-linux-gnu_14.2.0-19_amd64.deb, sha256: c66b009fedd340520279d1af2f91d0668e9f64f0c08fe62179ca1c75e556be58}
      g++-x86-64-linux-gnu: {version: '4:14.2.0-1', size: 1200, file: pool/main/g/gcc-defaults/g++-x86-64-linux-gnu_14.2.0-1_amd64.deb, sha256: 15e10fc3948ec76be8d51b23e75ad9df9c39588c94f1f47059cee02c117c7583}
      gcc: {version: '4:14.2.0-1', size: 5136, file: pool/main/g/gcc-defaults/gcc_14.2.0-1_amd64.deb, sha256: eee65c41a441c57c05f754ced1b9d093956966a1c7da9938c3ec00d3dc2f905d}
      gcc-14: {version: 14.2.0-19, size: 540064, file: pool/main/g/gcc-14/gcc-14_14.2.0-19_amd64.deb, sha256: 21500408b5019d8d29f70ce58488e2eea469a1adb4b5fd7db45e819b5efcac4e}
      gcc-14-x86-64-linux-gnu: {version: 14.2.0-19, size: 21389968, file: pool/main/g/gcc-14/gcc-14-x86-64-linux-gnu_14.2.0-19_amd64.deb, sha256: a17ef039f1ba482051c3efb5c2c24070002e60dd0bd09fd456ec31481a11b725}
      gcc-x86-64-linux-gnu: {version: '4:14.2.0-1', size: 1436, file: pool/main/g/gcc-defaults/gcc-x86-64-linux-gnu_14.2.0-1_amd64.deb, sha256: 04c28c2760b0094b3d7758154ac095303dd00599b63ebad4086a325b607308b7}
      hipcc: {version: 5.7.1-6+deb13u1, size: 32912, file: pool/main/r/rocm-hipamd/hipcc_5.7.1-6+deb13u1_amd64.deb, sha256: 05c223c9cc5524805d478075d1ace1c262c10536837c7adc7425b1c43963ed84}
      kmod: {version: 34.2-2, size: 95704, file: pool/main/k/kmod/kmod_34.2-2_amd64.deb, sha256: d56f9311beb17cd15447d11d91fd4de94d23a47d4619e8806b1b807b40c72e53}
      libamd-comgr-dev: {version: 6.0+git20231212.4510c28+dfsg-3+b2, size: 20668, file: pool/main/r/rocm-compilersupport/libamd-comgr-dev_6.0+git20231212.4510c28+dfsg-3+b2_amd64.deb, sha256: 3c8da3f422ef093b77a14d7ba88b6e23fd6a7188281e51cfe0cf5095a0752f23}
      libamdhip64-dev: {version: 5.7.1-6+deb13u1, size: 199828, file: pool/main/r/rocm-hipamd/libamdhip64-dev_5.7.1-6+deb13u1_amd64.deb, sha256: 471242c9d89ce6aca57b2dc75eabbeb872d787f70d3b92144c58bb444e6256a1}
      libarchive13t64: {version: 3.7.4-4+deb13u1, size: 350192, file: pool/main/liba/libarchive/libarchive13t64_3.7.4-4+deb13u1_amd64.deb, sha256: 12e06195a899e8db371803ed70111fc7302573d3ed84e967d3d48ef2d543ace8}
      libasan8: {version: 14.2.0-19, size: 2725272, file: pool/main/g/gcc-14/libasan8_14.2.0-19_amd64.deb, sha256: 771899ade7310fe31aa538a509354c33d62bbe4e408b4e5fc1e513988dc42645}
      libatomic1: {version: 14.2.0-19, size: 9308, file: pool/main/g/gcc-14/libatomic1_14.2.0-19_amd64.deb, sha256: 212b399aae2f7299203d261a57e49372e09565a9a5ea971905f94a3960366c05}
      libbinutils: {version: 2.44-3, size: 534440, file: pool/main/b/binutils/libbinutils_2.44-3_amd64.deb, sha256: 4f4664c8a8f0ad0c8631c39fab02e3d8d86ccc6f4436a1d59f059dbcb0492679}
      libbrotli1: {version: 1.1.0-2+deb13u1, size: 303640, file: pool/main/b/brotli/libbrotli1_1.1.0-2+deb13u1_amd64.deb, sha256: db46824c60fee46aff3cc0be3e5f736bc606cae669b1fb17516a41e8073251a9}
      libc-dev-bin: {version: 2.41-12+deb13u5, size: 60532, file: pool/main/g/glibc/libc-dev-bin_2.41-12+deb13u5_amd64.deb, sha256: 9546268f031bd598f32262ea3ca8f2558cd41dcaada13dd1af9ad329c3dbf30c}
      libc6-dev: {version: 2.41-12+deb13u5, size: 1991168, file: pool/main/g/glibc/libc6-dev_2.41-12+deb13u5_amd64.deb, sha256: 858f4d477cc39324f3c6582cdebcf38928fb385bb17b40518c77a7dccd296428}
      libcc1-0: {version: 14.2.0-19, size: 42796, file: pool/main/g/gcc-14/libcc1-0_14.2.0-19_amd64.deb, sha256: 2d587e3bfba4aec701946b7ba0c1640b97b6d8dd0a34ba1c70ae85261ecedefa}
      libclang-common-17-dev: {version: '1:17.0.6-22+b2', size: 682432, file: pool/main/l/llvm-toolchain-17/libclang-common-17-dev_17.0.6-22+b2_amd64.deb, sha256: ecaffac9fbb23cabc893e682ebaef38d446f8135dc104c2dbd83e21a599f1810}
      libclang-cpp17t64: {version: '1:17.0.6-22+b2', size: 11780012, file: pool/main/l/llvm-toolchain-17/libclang-cpp17t64_17.0.6-22+b2_amd64.deb, sha256: 26fc474890552f298eab10986714fff2556181f667e6f1972822b1367e53b325}
      libclang-rt-17-dev: {version: '1:17.0.6-22+b2', size: 2323664, file: pool/main/l/llvm-toolchain-17/libclang-rt-17-dev_17.0.6-22+b2_amd64.deb, sha256: 2137ab76dbb2292464272eb2a9f7f7057e96b586009adb631cf96977f41163a8}
      libclang1-17t64: {version: '1:17.0.6-22+b2', size: 6692024, file: pool/main/l/llvm-toolchain-17/libclang1-17t64_17.0.6-22+b2_amd64.deb, sha256: 14d9527b6e2bb50c9707112e0a5cafe145a8e254c17ee27c60f3f5df32952181}
      libcom-err2: {version: 1.47.2-3+b12, size: 25036, file: pool/main/e/e2fsprogs/libcom-err2_1.47.2-3+b12_amd64.deb, sha256: bd43e020b8fed399db3eebf098111f10fba4c436fff99ccad72cc7e27c9764ec}
      libcrypt-dev: {version: '1:4.4.38-1', size: 119040, file: pool/main/libx/libxcrypt/libcrypt-dev_4.4.38-1_amd64.deb, sha256: 98e2333aea8d64ca68f9b75c16256d3a05492fd8f9e6dba96adbc6f19e4f5a09}
      libctf-nobfd0: {version: 2.44-3, size: 155672, file: pool/main/b/binutils/libctf-nobfd0_2.44-3_amd64.deb, sha256: e280b2be3db6e584500e865c251605b95c346767d87ccb2524e44992048fc657}
      libctf0: {version: 2.44-3, size: 88616, file: pool/main/b/binutils/libctf0_2.44-3_amd64.deb, sha256: 120cafcd93132a276fa92a8fb4cf39b23d14e5a3e348f4f5580638d71ca95ac5}
      libcurl4t64: {version: 8.14.1-2+deb13u7, size: 391640, file: pool/main/c/curl/libcurl4t64_8.14.1-2+deb13u7_amd64.deb, sha256: 4f89bd3e7a33bbd8f7422817a8a8e2233c9e194fda9c331e33bf98705f525bfc}
      libdpkg-perl: {version: 1.22.22, size: 650808, file: pool/main/d/dpkg/libdpkg-perl_1.22.22_all.deb, sha256: b41eaeb4879091023f8c1a058510844a244d3d0bd0f437e0e05d58213e36fd9f}
      libfile-which-perl: {version: 1.27-2, size: 15088, file: pool/main/libf/libfile-which-perl/libfile-which-perl_1.27-2_all.deb, sha256: ab06d044acd41214f38f310bfec05548bee6ae7fcc97a3ac683b9932bd1d48c1}
      libfmt10: {version: 10.1.1+ds1-4, size: 126732, file: pool/main/f/fmtlib/libfmt10_10.1.1+ds1-4_amd64.deb, sha256: da77a5254e5c7cdac6ecf6f8f21a9cc93d64392765f0f0a4dd06805238950fbe}
      libgc1: {version: '1:8.2.8-1', size: 247256, file: pool/main/libg/libgc/libgc1_8.2.8-1_amd64.deb, sha256: 0279fc16692a3a4a6d5f84051f5e55fc721f3cbb0e2bbc052d8980888f18c698}
      libgcc-14-dev: {version: 14.2.0-19, size: 2672328, file: pool/main/g/gcc-14/libgcc-14-dev_14.2.0-19_amd64.deb, sha256: ca6f2d36d96b19b3eb71405b0b80134d8c89380b02204a2512e5c58ceb090628}
      libgdbm-compat4t64: {version: 1.24-2, size: 50280, file: pool/main/g/gdbm/libgdbm-compat4t64_1.24-2_amd64.deb, sha256: 2cbd43cf2dfbf57ff48188b5d79d29cf7ea8f0dedaa61ab0bcc02eceff50ea01}
      libgdbm6t64: {version: 1.24-2, size: 75176, file: pool/main/g/gdbm/libgdbm6t64_1.24-2_amd64.deb, sha256: e7b42c68c391e278733adb3c1efdacd24d660862bd7bac0efbc10a91e5696dfc}
      libgnutls30t64: {version: 3.8.9-3+deb13u4, size: 1469024, file: pool/main/g/gnutls28/libgnutls30t64_3.8.9-3+deb13u4_amd64.deb, sha256: 18a8bdfd91c7e3bcb01719d55a2b56849c7160b34f1f52b1c4fdfdd41bf1352b}
      libgomp1: {version: 14.2.0-19, size: 137148, file: pool/main/g/gcc-14/libgomp1_14.2.0-19_amd64.deb, sha256: 72b7a1a33c48f3195efeb044111b34ae684b1e640bb6495c832443b798601cd5}
      libgprofng0: {version: 2.44-3, size: 807764, file: pool/main/b/binutils/libgprofng0_2.44-3_amd64.deb, sha256: 0d36d0bde85c467ac6735dded08e19dd30ae1369e3908b9eb48ccc0d6ff66648}
      libgssapi-krb5-2: {version: 1.21.3-5+deb13u1, size: 138356, file: pool/main/k/krb5/libgssapi-krb5-2_1.21.3-5+deb13u1_amd64.deb, sha256: 30847c1fde4240567d7ed3aeab4f655dd591203758b857e85e824045aae70299}
      libhiprtc-builtins5: {version: 5.7.1-6+deb13u1, size: 47980, file: pool/main/r/rocm-hipamd/libhiprtc-builtins5_5.7.1-6+deb13u1_amd64.deb, sha256: badcd2e52f86eeec84a2dda525bd4bb4ae7ffb864dd39f759612bac9a1f6877b}
      libhiredis1.1.0: {version: 1.2.0-6+b3, size: 50828, file: pool/main/h/hiredis/libhiredis1.1.0_1.2.0-6+b3_amd64.deb, sha256: dae3af5380cb0c12e170271f19d318529331cfa17b5fa47971837b3e2a49bb83}
      libhsa-runtime-dev: {version: 6.1.2-3, size: 82140, file: pool/main/r/rocr-runtime/libhsa-runtime-dev_6.1.2-3_amd64.deb, sha256: 210550164784b6f12067b6cfd8a9386f6855d12a5fdd768b14839c85c35e48c0}
      libhwasan0: {version: 14.2.0-19, size: 1487768, file: pool/main/g/gcc-14/libhwasan0_14.2.0-19_amd64.deb, sha256: 2cdaf797cad8ac30a964ab081370682dd065ae1b0305a0be9d8e0e14cd0657d7}
      libidn2-0: {version: 2.3.8-2, size: 109096, file: pool/main/libi/libidn2/libidn2-0_2.3.8-2_amd64.deb, sha256: 90b039bcdc4578f8e1c4935adf8dbb525e36a164deefdbbb8c45bac347d48278}
      libisl23: {version: 0.27-1, size: 659152, file: pool/main/i/isl/libisl23_0.27-1_amd64.deb, sha256: ac8518042e81c00de1effb72bba7e88ac4ecd488f7ea8b9e3ebc63159cb53b35}
      libitm1: {version: 14.2.0-19, size: 25956, file: pool/main/g/gcc-14/libitm1_14.2.0-19_amd64.deb, sha256: febdb3c528cde1a3abe952e17a1d3cfa7ccaca5b6f506d983d34385dad199490}
      libjansson4: {version: 2.14-2+b3, size: 39792, file: pool/main/j/jansson/libjansson4_2.14-2+b3_amd64.deb, sha256: 60707a62fe6c1228c3389b12a13ca4efd76defc5532473e547a29e99cf7d2a6e}
      libjsoncpp26: {version: 1.9.6-3, size: 81684, file: pool/main/libj/libjsoncpp/libjsoncpp26_1.9.6-3_amd64.deb, sha256: fd0b75839fe7b1a08df49e4203b1fb042df4f7d982db8d91c1fd7bdbcd4b1460}
      libk5crypto3: {version: 1.21.3-5+deb13u1, size: 81152, file: pool/main/k/krb5/libk5crypto3_1.21.3-5+deb13u1_amd64.deb, sha256: 7da07ee674b47f1f0be7cc89317c25310086a1f1761217d0f72e6ae2c5a69b84}
      libkeyutils1: {version: 1.6.3-6, size: 9456, file: pool/main/k/keyutils/libkeyutils1_1.6.3-6_amd64.deb, sha256: 0b11ad17be0300b63ad4eeb4c6450fed24d34b7b740f23e5363dcb29ee6d5eba}
      libkmod2: {version: 34.2-2, size: 63196, file: pool/main/k/kmod/libkmod2_34.2-2_amd64.deb, sha256: ee6c50ebac79aa9795e8bf9aa01d94c99984d09d22598c66be0f8ba917b62179}
      libkrb5-3: {version: 1.21.3-5+deb13u1, size: 326056, file: pool/main/k/krb5/libkrb5-3_1.21.3-5+deb13u1_amd64.deb, sha256: 47d71d6a7f2e59b9bae5f89602397594805113b95889ad18fa703cd53abafc97}
      libkrb5support0: {version: 1.21.3-5+deb13u1, size: 33124, file: pool/main/k/krb5/libkrb5support0_1.21.3-5+deb13u1_amd64.deb, sha256: 3a0acd8b37955c0e102c756b52c97df2a31f67b96453c35dab70df218d309117}
      libldap2: {version: 2.6.10+dfsg-1, size: 193576, file: pool/main/o/openldap/libldap2_2.6.10+dfsg-1_amd64.deb, sha256: 60069e4a550ca890113fa89d3001417781b18e146ec5d637d31e368dec9909bd}
      liblsan0: {version: 14.2.0-19, size: 1204164, file: pool/main/g/gcc-14/liblsan0_14.2.0-19_amd64.deb, sha256: a0df07da76287a45e665d584363dc2a6a1c4e240aee41b8bbc0f67cdff97cd68}
      libmagic-mgc: {version: '1:5.46-5', size: 337800, file: pool/main/f/file/libmagic-mgc_5.46-5_amd64.deb, sha256: 1368da7c4c7dd10fb2f9ee3ed8a70801650c0c1d249a4076af15e2ddfbb14b46}
      libmagic1t64: {version: '1:5.46-5', size: 109312, file: pool/main/f/file/libmagic1t64_5.46-5_amd64.deb, sha256: 53f653873216b135570b42c423ea93825c008ac464780b4578e80ee424237a4e}
      libmimalloc3: {version: 3.0.1+ds-2.1, size: 53476, file: pool/main/m/mimalloc/libmimalloc3_3.0.1+ds-2.1_amd64.deb, sha256: 053687d089388e73e0a34035e1248a098cb000c5c25891f7c15d8445843ed049}
      libmpc3: {version: 1.3.1-1+b3, size: 52244, file: pool/main/m/mpclib3/libmpc3_1.3.1-1+b3_amd64.deb, sha256: 2af0a5c128e03694a41c0b011bd8a958b7297436cdb3a15ddad7866dae8c300b}
      libmpfr6: {version: 4.2.2-1, size: 729320, file: pool/main/m/mpfr4/libmpfr6_4.2.2-1_amd64.deb, sha256: 75dddce11dabc7fc543712c33dc27b7f2ee66a111763eb5eac654d010b42cd92}
      libnghttp2-14: {version: 1.64.0-1.1+deb13u2, size: 75412, file: pool/main/n/nghttp2/libnghttp2-14_1.64.0-1.1+deb13u2_amd64.deb, sha256: a5c10b427f9dc625754a9f323b07f2a76932a10161888e6e040c8f9448c13f05}
      libnghttp3-9: {version: 1.8.0-1, size: 67656, file: pool/main/n/nghttp3/libnghttp3-9_1.8.0-1_amd64.deb, sha256: 388e4c33b72829cbf0d098afdc8539fa5ba7458eddb077f5538fdb4d5538716b}
      libobjc-14-dev: {version: 14.2.0-19, size: 172516, file: pool/main/g/gcc-14/libobjc-14-dev_14.2.0-19_amd64.deb, sha256: 60f8a34f94d46b0ae8d48335525bfaae3daef93c56d6b8bce0e76118e44a9136}
      libobjc4: {version: 14.2.0-19, size: 43280, file: pool/main/g/gcc-14/libobjc4_14.2.0-19_amd64.deb, sha256: d48411ec79114d5941256dddb1720fc65cbe4733285b29d5ecc87eb452ab30d9}
      libp11-kit0: {version: 0.25.5-3, size: 425240, file: pool/main/p/p11-kit/libp11-kit0_0.25.5-3_amd64.deb, sha256: 784bf2063e166c8bc851a32623b74ebd85c499043a9d57c5bbd64fa63447f45a}
      libpci3: {version: '1:3.13.0-2', size: 75572, file: pool/main/p/pciutils/libpci3_3.13.0-2_amd64.deb, sha256: f8f01883368fe86417b3845aa08ea3508ca59f5e1bb0983673629e227f5ac868}
      libperl5.40: {version: 5.40.1-6+deb13u1, size: 4325996, file: pool/main/p/perl/libperl5.40_5.40.1-6+deb13u1_amd64.deb, sha256: e44777ff47ad248d1debd57e1f96ab5e89061a341008ae39880ba3b5fc15f273}
      libpfm4: {version: 4.13.0+git99-gc5587f9-1, size: 371144, file: pool/main/libp/libpfm4/libpfm4_4.13.0+git99-gc5587f9-1_amd64.deb, sha256: 55f0d470f5bdd63061593180c5b34bcb9cefdb09b4cfc9c67b3cb170b0162525}
      libproc2-0: {version: '2:4.0.4-9', size: 65596, file: pool/main/p/procps/libproc2-0_4.0.4-9_amd64.deb, sha256: c9d61caab1b2ddfc3f17edb95be31b9809fcb2daf27d853dff615bc4ebd08b4b}
      libpsl5t64: {version: 0.21.2-1.1+b1, size: 57188, file: pool/main/libp/libpsl/libpsl5t64_0.21.2-1.1+b1_amd64.deb, sha256: 59d42bb1f9ebc0d1776fe616efb08a7a8568b05982e00f70b03c63863db768ab}
      libquadmath0: {version: 14.2.0-19, size: 145068, file: pool/main/g/gcc-14/libquadmath0_14.2.0-19_amd64.deb, sha256: f5b51cf0ece3ec3bb7494d0cdbff3ce715ae00cfb2b6ed787f7db91319d64a7b}
      librhash1: {version: 1.4.5-1, size: 132184, file: pool/main/r/rhash/librhash1_1.4.5-1_amd64.deb, sha256: 9bf56d7d8ce3e7680a0dd8e3cfe8acdf50e0aa3b98b0a907cf744a4d1711af72}
      librtmp1: {version: 2.4+20151223.gitfa8646d.1-2+b5, size: 58840, file: pool/main/r/rtmpdump/librtmp1_2.4+20151223.gitfa8646d.1-2+b5_amd64.deb, sha256: 93baa2004cbe6c8721b9e81beed078612540aef120970b4751305c51c6697368}
      libsasl2-2: {version: 2.1.28+dfsg1-9, size: 57512, file: pool/main/c/cyrus-sasl2/libsasl2-2_2.1.28+dfsg1-9_amd64.deb, sha256: 66e49d7ae026811b49a0050f18b0325960a2625ffd1ff60d91b7844a815fa9d2}
      libsasl2-modules-db: {version: 2.1.28+dfsg1-9, size: 19768, file: pool/main/c/cyrus-sasl2/libsasl2-modules-db_2.1.28+dfsg1-9_amd64.deb, sha256: a5c38659fbd62c33c6d9bfa2be43e75a572d1818531aad32dd74d0a58cc4bd19}
      libsframe1: {version: 2.44-3, size: 78360, file: pool/main/b/binutils/libsframe1_2.44-3_amd64.deb, sha256: 38f625dfdc582717029ac3a3e97c51d994ec2e7a0e9b230c6b44e40d1276311f}
      libssh2-1t64: {version: 1.11.1-1+deb13u2, size: 245240, file: pool/main/libs/libssh2/libssh2-1t64_1.11.1-1+deb13u2_amd64.deb, sha256: dbb1024c192d4d292b7cfa902b96076cfe81b56a5eed4fb28da36e8bf543e49a}
      libstdc++-14-dev: {version: 14.2.0-19, size: 2375760, file: pool/main/g/gcc-14/libstdc++-14-dev_14.2.0-19_amd64.deb, sha256: 4b962fac5f1af0bd8b1b3f97e0f47b9d8e9a79e88802143f00ebfbd78ad87a7b}
      libtasn1-6: {version: 4.20.0-2+deb13u1, size: 50112, file: pool/main/libt/libtasn1-6/libtasn1-6_4.20.0-2+deb13u1_amd64.deb, sha256: 23fec6e06583ce2bad9b2c04c9b485e90440e259b1abf8677cd80d3ce60831ad}
      libtsan2: {version: 14.2.0-19, size: 2460216, file: pool/main/g/gcc-14/libtsan2_14.2.0-19_amd64.deb, sha256: 529d7f68227d16975076c5f842e8b687faea1b5df8e0dcf62e436d5402844ca5}
      libubsan1: {version: 14.2.0-19, size: 1074340, file: pool/main/g/gcc-14/libubsan1_14.2.0-19_amd64.deb, sha256: 9205a1bef7d6a52ffc06548e0cde169ff303e688c12d9be3a98f734449077e22}
      libunistring5: {version: 1.3-2, size: 476768, file: pool/main/libu/libunistring/libunistring5_1.3-2_amd64.deb, sha256: 6dd3490bef06ea1096f32d10766b7e016cf579bfae8451d1b7df15ce05b8aa46}
      liburi-encode-perl: {version: 1.1.1-3, size: 9876, file: pool/main/libu/liburi-encode-perl/liburi-encode-perl_1.1.1-3_all.deb, sha256: 8bb4534b95bad3198562c663354e523e47ec128ebff3aacf10dbd20ffa83fc81}
      libuv1t64: {version: 1.50.0-2, size: 153752, file: pool/main/libu/libuv1/libuv1t64_1.50.0-2_amd64.deb, sha256: 5fec8035002e0c745b64d1c5b3e1dc42790d1a77574315b976cf3e4aab9ddc0a}
      linux-libc-dev: {version: 6.12.117-1, size: 3085840, file: pool/main/l/linux/linux-libc-dev_6.12.117-1_all.deb, sha256: 8b4848725a2705e5b1612f2135c44300716690ba762368ab87df127e9a5ed416}
      lld-17: {version: '1:17.0.6-22+b2', size: 1241516, file: pool/main/l/llvm-toolchain-17/lld-17_17.0.6-22+b2_amd64.deb, sha256: 086d6dc39a3a551c833e30946c02d427e886ab760f0233a29e2cc5c0e6f7b146}
      llvm-17: {version: '1:17.0.6-22+b2', size: 21538656, file: pool/main/l/llvm-toolchain-17/llvm-17_17.0.6-22+b2_amd64.deb, sha256: b7fc9dc915f42c52800f35177b3e5bf9cb74c904377985497a22df6595a685f6}
      llvm-17-linker-tools: {version: '1:17.0.6-22+b2', size: 1248256, file: pool/main/l/llvm-toolchain-17/llvm-17-linker-tools_17.0.6-22+b2_amd64.deb, sha256: 96a59e532c37864a93238dd89aab193d459c9f23eca4f0d85828417699383fc9}
      llvm-17-runtime: {version: '1:17.0.6-22+b2', size: 525040, file: pool/main/l/llvm-toolchain-17/llvm-17-runtime_17.0.6-22+b2_amd64.deb, sha256: 7d3f67f7f641d9b44d5e0faa8279924bd9b5da8f03229769f275c62dcd62f50f}
      make: {version: 4.4.1-2, size: 463104, file: pool/main/m/make-dfsg/make_4.4.1-2_amd64.deb, sha256: 70a9709e665383b06068ccd423d62ea191b65355f318a25565dbf324b254cec6}
      ninja-build: {version: 1.12.1-1, size: 142132, file: pool/main/n/ninja-build/ninja-build_1.12.1-1_amd64.deb, sha256: bc172ce9270bd6fcd6d5335a83ff9d3c7ba0d13ec624cfdfa1b5aa06901dc453}
      patch: {version: 2.8-2+deb13u1, size: 134460, file: pool/main/p/patch/patch_2.8-2+deb13u1_amd64.deb, sha256: 1161166bbb69f0a95ceae88bd98dac4844091aef3b0b59ba33a956c526c460c5}
      pci.ids: {version: 0.0~2025.06.09-1, size: 269172, file: pool/main/p/pci.ids/pci.ids_0.0~2025.06.09-1_all.deb, sha256: 132bc7520473e53939e277cbf4512261b8d73ae244d77c277f674ecaf174598c}
      pciutils: {version: '1:3.13.0-2', size: 128688, file: pool/main/p/pciutils/pciutils_3.13.0-2_amd64.deb, sha256: bd0e35ccc3378825b7b5f967e1eae687850025a91a49b055e433f1522bfa80f6}
      perl: {version: 5.40.1-6+deb13u1, size: 267736, file: pool/main/p/perl/perl_5.40.1-6+deb13u1_amd64.deb, sha256: ef145c247787d6f40dcdefd5b417502484827cde0d555998c17fd5b27ec1e1dd}
      perl-modules-5.40: {version: 5.40.1-6+deb13u1, size: 3013728, file: pool/main/p/perl/perl-modules-5.40_5.40.1-6+deb13u1_all.deb, sha256: 4c46cdd8f3135aa1c95f07e817f8e5d9be590687441ac1c27e3a8c49400f35ce}
      procps: {version: '2:4.0.4-9', size: 882088, file: pool/main/p/procps/procps_4.0.4-9_amd64.deb, sha256: 4db90bb6776772fc52585d6b1fbfc52ec2a85480e1b4363b743fbb2ffa2a5375}
      rocm-cmake: {version: 6.3.2-1, size: 29512, file: pool/main/r/rocm-cmake/rocm-cmake_6.3.2-1_all.deb, sha256: c9a8f8ab58658a01c9ca011c07a10d1db08252512df12a0e5ee403aeaa31ccd8}
      rocm-device-libs-17: {version: 6.0+git20231212.5a852ed-2, size: 467144, file: pool/main/r/rocm-device-libs/rocm-device-libs-17_6.0+git20231212.5a852ed-2_amd64.deb, sha256: fa10f0f5be5269c715492e4e3d3816f956a4d8b9098443d54052d351cfda9213}
      rocminfo: {version: 6.1.2-2, size: 25256, file: pool/main/r/rocminfo/rocminfo_6.1.2-2_amd64.deb, sha256: db9f196d4ca4a523132a36805668ef82ab76cc2b850e748b3aa04e67465aa90e}
      rpcsvc-proto: {version: 1.4.3-1, size: 63268, file: pool/main/r/rpcsvc-proto/rpcsvc-proto_1.4.3-1_amd64.deb, sha256: 32ac0692694f8a34cc90c895f4fc739680fb2ef0e2d4870a68833682bf1c81a3}
      xz-utils: {version: 5.8.1-1+deb13u2, size: 659760, file: pool/main/x/xz-utils/xz-utils_5.8.1-1+deb13u2_amd64.deb, sha256: 66b060ef2f09722c947ba019da5e9a63f6bac9d7bf90b32339a72c0390acc53f}
      zstd: {version: 1.5.7+dfsg-1, size: 756244, file: pool/main/libz/libzstd/zstd_1.5.7+dfsg-1_amd64.deb, sha256: 6da09b6aad171ef9b50d6a2bb4c62f756b3561aac5e05b452b80516223e5e0f5}
  complete/build:
    snapshots: [20261122T091544Z]
    asked: [hello=2.*, sl/trixie]
    after: 6fe285f81747f561e89476109345a2f045c5ac471a8229281d6d1ff50cd4de19
    installed-size: 698368
    files:
      hello: {version: 2.10-5, size: 53228, file: pool/main/h/hello/hello_2.10-5_amd64.deb, sha256: 4536aabbb75ec21ffe161099ee4b97274945770bdb0682e25ec322421211ca5e}
      libncurses6: {version: 6.5+20250216-2, size: 105036, file: pool/main/n/ncurses/libncurses6_6.5+20250216-2_amd64.deb, sha256: e00cbcc8c0826993f881f492c05f33ba8d79b5375dc5a2ab59c82e0c7b9179a9}
      sl: {version: 5.02-1+b1, size: 13172, file: pool/main/s/sl/sl_5.02-1+b1_amd64.deb, sha256: 47b95fd2c680eb8d8adff862a38b590318c76cd8d155cb3ac1049019732de2c0}
  complete/run:
    snapshots: [20261122T091544Z]
    asked: ['pip:onnxruntime', 'pip:six=1.16.*']
    after: 576584c4eb8bbc4b731ed3854d4f6cdb6bd16ae9802a87311ed18c5067d4b056
    files:
      pip:flatbuffers: {version: 26.12.11, size: 30962, file: pip/flatbuffers-26.12.11-py3-none-any.whl, sha256: d66fbef33012bcb895eed8254f91ced8c3d5ef4ed6019ae3fe96195edd53e6b3}
      pip:numpy: {version: 2.6.0, size: 16393354, file: pip/numpy-2.6.0-cp313-cp313-manylinux_2_27_x86_64.manylinux_2_28_x86_64.whl, sha256: f70aa880e06c55d07ad9b0575a524204309cbe16e19daf37c15e064e397f4e78}
      pip:onnxruntime: {version: 1.32.0, size: 27780404, file: pip/onnxruntime-1.32.0-cp313-cp313-manylinux_2_28_x86_64.whl, sha256: 02ea12a28c069ea8510093d95a7f6ff8126bfd9fc5c0d3381c03b80fb2b424ba}
      pip:packaging: {version: '26.4', size: 140049, file: pip/packaging-26.4-py3-none-any.whl, sha256: 81383611a09c1bc0b08b76e0fd5829d7c6824c65b27a6aee339da133f4233ea2}
      pip:protobuf: {version: 7.37.1, size: 360691, file: pip/protobuf-7.37.1-cp310-abi3-manylinux2014_x86_64.whl, sha256: bd78ca54d30a0569dafd4230d20891906145c06a98343e83bf71b186fca81417}
      pip:six: {version: 1.16.0, size: 11053, file: pip/six-1.16.0-py2.py3-none-any.whl, sha256: 8abb2f1d86890a2dfb989f9a77cfcfd3e47c2a354b01111771326f8aa26e0254}
sources:
  repository:
    asked: git @PROJECT@/recipes/stacks/../../repository v1
    commit: c5011fad0d8ef23e8df87b2b7dc7365a0c2972d0
    files: {}
  source-package:
    snapshots: [20261122T091544Z]
    asked: debian-source sl=5.*
    files:
      sl_5.02-1.dsc: {version: 5.02-1, size: 1460, file: pool/main/s/sl/sl_5.02-1.dsc, sha256: 6630f4697089b9aa2d2c09b7e7facd5aeee9b8088606ebc2442af7cb27141f2d}
      sl_5.02.orig.tar.gz: {version: 5.02-1, size: 5353, file: pool/main/s/sl/sl_5.02.orig.tar.gz, sha256: 1e5996757f879c81f202a18ad8e982195cf51c41727d3fea4af01fdcbbb5563a}
      sl_5.02-1.debian.tar.xz: {version: 5.02-1, size: 13932, file: pool/main/s/sl/sl_5.02-1.debian.tar.xz, sha256: f25d8583951456d4889e72587856924d341652dcd1725e374a98971a1fdf8b55}
  binary-package:
    snapshots: [20261122T091544Z]
    asked: debian-package hello=2.*
    files:
      hello: {version: 2.10-5, size: 53228, file: pool/main/h/hello/hello_2.10-5_amd64.deb, sha256: 4536aabbb75ec21ffe161099ee4b97274945770bdb0682e25ec322421211ca5e}
