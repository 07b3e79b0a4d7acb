# `npm run package` builds this system's packages into dist/. See docs/install.md.

# The same as APP_ID in electron/main.ts.
appId: app.braincatalogue.desktop
copyright: Copyright © 2026 The Brain Catalogue contributors
icon: resources/icon.png
artifactName: ${name}-${version}-${os}-${arch}.${ext}
publish: null

# Both native modules ship Node-API binaries, which serve Node and Electron alike.
npmRebuild: false

files:
  # The window, the service and the CLI. The catalog's recipes are compiled into out/main.
  - out/{main,preload,renderer}/**
  - resources/icon.png
  - resources/tray/*.png
  # Of the native modules, only the loader, the licence and the one binary for this package.
  - '!node_modules/node-addon-api{,/**}'
  - '!node_modules/**/{build,deps,script,src}{,/**}'
  - '!node_modules/**/prebuilds/!(${platform}-${arch}|${platform}-${arch}.node){,/**}'

asar:
  smartUnpack: false
asarUnpack: '**/*.node'

extraResources:
  - { from: LICENSE, to: licenses/brain-catalogue.txt }
  - { from: out/main/licenses.md, to: licenses/service.md }
  - { from: out/renderer/licenses.md, to: licenses/window.md }

# Checks the package, and turns off one more fuse.
afterPack: scripts/after-pack.js

electronFuses:
  # The `braincat` launcher and the keychain's helper process run the app's binary as Node.
  runAsNode: true
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  enableNodeCliInspectArguments: false
  enableNodeOptionsEnvironmentVariable: false
  onlyLoadAppFromAsar: true
  # Apple silicon refuses a binary that was changed after it was signed.
  resetAdHocDarwinSignature: true

mac:
  category: public.app-category.developer-tools
  target:
    - { target: dmg, arch: [arm64, x64] }
  extraResources:
    - { from: resources/bin/braincat, to: bin/braincat }

win:
  target: nsis
  extraResources:
    - { from: resources/bin/braincat.cmd, to: bin/braincat.cmd }

linux:
  category: Development
  maintainer: The Brain Catalogue contributors
  synopsis: A catalogue and gateway for MCP connectors
  syncDesktopName: true
  # No AppImage: its path changes on each run, and hosts keep the path of the CLI.
  target: [deb, tar.gz]
  extraResources:
    - { from: resources/bin/braincat, to: bin/braincat }

deb:
  fpm: [resources/bin/braincat-deb=/usr/bin/braincat]
