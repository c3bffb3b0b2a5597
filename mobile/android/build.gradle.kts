plugins {
    id("com.android.application") version "9.0.0"
}

val workspace: File = rootDir.resolve("../..")
val gameVersion = Regex("""(?m)^version = "(.+)"""").find(workspace.resolve("Cargo.toml").readText())!!.groupValues[1]

// An emulator on an x86 computer needs -Pabi=x86_64.
val abi: String = providers.gradleProperty("abi").getOrElse("arm64-v8a")
val rustLibraries: File = rootDir.resolve("build/rust")

android {
    namespace = "app.set3d"
    compileSdk = 36

    defaultConfig {
        // Android 11 has the one way of asking for insets that later versions keep.
        minSdk = 30
        targetSdk = 36
        versionName = gameVersion
        versionCode = gameVersion.split(".").fold(0) { code, part -> code * 1000 + part.toInt() }
        ndk.abiFilters.add(abi)
    }

    sourceSets.getByName("main").jniLibs.directories.add(rustLibraries.path)
}

// Cargo knows what is up to date, so this always runs. Even a debug app gets the optimised game.
val buildGame = tasks.register<Exec>("buildGame") {
    workingDir = workspace
    commandLine(
        "cargo", "ndk", "--target", abi, "--platform", "30", "--output-dir", rustLibraries.path,
        "build", "--release", "--locked", "--package", "set3d-mobile",
    )
}

tasks.named("preBuild") {
    dependsOn(buildGame)
}

tasks.register<Exec>("run") {
    description = "Builds the app, and starts it on the connected device or emulator."
    dependsOn("installDebug")
    val adb = androidComponents.sdkComponents.adb
    doFirst {
        commandLine(adb.get().asFile.path, "shell", "am", "start", "-n", "app.set3d/.MainActivity")
    }
}
