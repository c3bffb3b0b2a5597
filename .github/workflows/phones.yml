name: Phones

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: phones-${{ github.ref }}
  cancel-in-progress: true

jobs:
  android:
    name: The APK
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.100.1 --profile minimal --target aarch64-linux-android && rustup default 1.100.1
      - uses: Swatinem/rust-cache@v2
      - run: cargo install --locked cargo-ndk@4.1.2
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - uses: gradle/actions/setup-gradle@v4
        with:
          gradle-version: 9.1.0
      - run: gradle -p mobile/android assembleDebug
      - uses: actions/upload-artifact@v4
        with:
          name: set3d-android
          path: mobile/android/build/outputs/apk/debug/*.apk
          if-no-files-found: error

  ios:
    name: The simulator app
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.100.1 --profile minimal --target aarch64-apple-ios-sim && rustup default 1.100.1
      - uses: Swatinem/rust-cache@v2
      - run: mobile/ios/run --no-start
      # An artifact would lose the executable's permissions.
      - run: ditto -c -k --keepParent mobile/ios/build/Release-iphonesimulator/Set3D.app Set3D.zip
      - uses: actions/upload-artifact@v4
        with:
          name: set3d-ios-simulator
          path: Set3D.zip
