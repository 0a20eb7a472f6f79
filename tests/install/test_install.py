"""make install, uninstall and dist."""

from harness import ROOT, run


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def test_staged_install_names_the_prefix_and_uninstall_removes_only_its_own(sources, tmp_path):
    stage = tmp_path / "my stage"
    prefix = stage / "opt/rigc"
    (prefix / "bin").mkdir(parents=True)
    (prefix / "bin/other").touch()
    run("make", "install", f"DESTDIR={stage}", "PREFIX=/opt/rigc", cwd=sources)

    assert {"bin/rigc", "share/rigc/runtime/rigc.h", "share/man/man1/rigc.1"} < files_in(prefix)
    flags = run("pkg-config", "--cflags", "rigc", env={"PKG_CONFIG_PATH": prefix / "lib/pkgconfig"})
    assert flags.stdout.strip() == "-I/opt/rigc/share/rigc/runtime"

    run("make", "uninstall", f"DESTDIR={stage}", "PREFIX=/opt/rigc", cwd=sources)
    assert files_in(stage) == {"opt/rigc/bin/other"}


def test_the_versions_agree(from_tarball, tarball):
    version = run(from_tarball / "bin/rigc", "--version").stdout.split()[-1]
    env = {"PKG_CONFIG_PATH": from_tarball / "lib/pkgconfig"}
    assert run("pkg-config", "--modversion", "rigc", env=env).stdout.strip() == version
    assert tarball.name == f"rigc-{version}.tar.gz"


def test_tools_built_by_gcc_and_clang_write_the_same_bytes(from_tarball, from_git, tmp_path):
    run(from_tarball / "bin/rigc", "gen", *ROOT.glob("rigs/*.json"), "-o", tmp_path / "gcc")
    run(from_git / "bin/rigc", "gen", *ROOT.glob("rigs/*.json"), "-o", tmp_path / "clang")
    run("diff", "-rq", tmp_path / "gcc", tmp_path / "clang")


def test_man_finds_the_page(from_tarball):
    page = run("man", "--warnings", "-M", from_tarball / "share/man", "rigc")
    assert "export" in page.stdout
    assert page.stderr == ""


def test_dist_works_outside_git_and_leaves_out_build_products(sources, tarball):
    run("make", "dist", cwd=sources)
    listing = run("tar", "-tf", sources / "build" / tarball.name).stdout
    assert listing == run("tar", "-tf", tarball).stdout
    assert "/Makefile\n" in listing
    assert "/build/" not in listing
    assert "__pycache__" not in listing


def test_a_missing_tool_is_named_and_not_installed(unpack):
    result = run("make", "rigs", "RE2C=no-such-re2c", cwd=unpack(), status=2)
    assert "Missing: re2c. Run 'make setup'" in result.stderr
