// What is left when the program cannot finish: on a full disk, at a closed pipe, or after a signal. Also what an
// output keeps of the file that it replaces.
#include "support.hpp"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

class Endings : public ::testing::Test {
protected:
    Endings() {
        shop.write("old", "earlier");
        shop.write("older", "earlier");
        shop.write("tasks.csv", "task,food,energy\neat,0.5,0\nsleep,0,0.5\n");
        before = shop.files();
    }

    /// Starts `SETUP; exec populace ARGUMENTS` in a shell, whose output is a pipe that nobody reads any more.
    pid_t start(const std::string& arguments, const std::string& setup = "true") const {
        const std::string command = fmt::format("cd '{}' && {} && exec '{}' {} 2>'{}'", shop.path(""), setup,
                                                POPULACE_PROGRAM, arguments, streams.path("err"));
        std::array<int, 2> ends{};
        EXPECT_EQ(pipe(ends.data()), 0);
        close(ends[0]);
        const pid_t child = fork();
        if (child == 0) {
            dup2(ends[1], STDOUT_FILENO);
            for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ}) {
                static_cast<void>(std::signal(signal, SIG_DFL));
            }
            execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
            _exit(127);
        }
        close(ends[1]);
        return child;
    }

    /// The exit status, or minus the signal that ended it.
    static int end_of(pid_t child) {
        int status = 0;
        EXPECT_EQ(waitpid(child, &status, 0), child);
        return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
    }

    void await_draft(pid_t child) const {
        const auto is_draft = [](const std::string& name) { return name.ends_with(".part"); };
        while (std::ranges::none_of(shop.files(), is_draft)) {
            ASSERT_EQ(waitpid(child, nullptr, WNOHANG), 0) << streams.read("err");
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    }

    void expect_untouched() const {
        EXPECT_EQ(shop.files(), before);
        EXPECT_EQ(shop.read("old") + shop.read("older"), "earlierearlier");
    }

    Workshop shop;
    Workshop streams;
    std::vector<std::string> before;
};

TEST_F(Endings, AFullDiskKeepsEarlierFilesAndLeavesNoDraftOrFolder) {
    for (const char* arguments : {"run starter --log old --save older", "run starter --for 0s --log old --save older",
                                  "sweep starter --csv old", "sweep starter --shard 1/2 --csv old",
                                  "new a/b/c/ --from village", "import tasks.csv -o a/b"}) {
        SCOPED_TRACE(arguments);
        EXPECT_EQ(end_of(start(arguments, "ulimit -f 1")), 1);
        EXPECT_THAT(streams.read("err"), HasSubstr("cannot write it (File too large)"));
        expect_untouched();
    }
    // A short trace fails only as it is closed, when the log is complete.
    EXPECT_EQ(end_of(start("run starter --for 1s --bodies all --log old --trace /dev/full")), 1);
    EXPECT_THAT(streams.read("err"), HasSubstr("/dev/full: cannot write it (No space left on device)"));
    expect_untouched();
}

TEST_F(Endings, AResultThatCannotBePrintedIsAFailure) {
    for (const char* arguments : {"run village", "run starter --json", "sweep starter --json", "check starter", "new a",
                                  "import tasks.csv -o b", "--version"}) {
        EXPECT_EQ(end_of(start(fmt::format("{} >/dev/full", arguments))), 1) << arguments;
        EXPECT_THAT(streams.read("err"), HasSubstr("cannot write the result")) << arguments;
    }
}

TEST_F(Endings, ALogOnTheStandardOutputIsWholeWhenThatIsAFile) {
    shop.run("run --for 10min --log log");
    ASSERT_GT(shop.read("log").size(), 1000U);
    for (const char* name : {"/dev/stdout", "/dev/fd/1"}) {
        EXPECT_THAT(shop.run(fmt::format("run --for 10min --log {}", name)).out,
                    ::testing::AllOf(::testing::StartsWith(shop.read("log")), HasSubstr("State hash")));
    }
}

// The sanitizers cannot start in so little address space.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_F(Endings, ThreadsThatCannotStartAreToldOf) {
    for (const char* arguments : {"run starter --save old", "sweep starter --seeds 64 --csv old"}) {
        EXPECT_EQ(end_of(start(fmt::format("{} --threads 64", arguments), "ulimit -Ss 1000000 && ulimit -v 4900000")),
                  1);
        EXPECT_THAT(streams.read("err"), HasSubstr("use fewer --threads")) << arguments;
        expect_untouched();
    }
}
#endif

TEST_F(Endings, AClosedPipeEndsItQuietly) {
    for (const char* arguments :
         {"run starter --for 3650d --log /dev/stdout --save old", "sweep starter --csv /dev/stdout"}) {
        EXPECT_EQ(end_of(start(arguments)), -SIGPIPE) << arguments;
        EXPECT_EQ(streams.read("err"), "");
        expect_untouched();
    }
    // Files are finished before the result is printed.
    for (const char* arguments :
         {"run village --save old", "sweep starter --json --csv older", "new a", "import tasks.csv -o b"}) {
        EXPECT_EQ(end_of(start(arguments)), -SIGPIPE) << arguments;
        EXPECT_EQ(streams.read("err"), "");
    }
    EXPECT_EQ(shop.run("run village --for 1h --load old").status, 0);
    EXPECT_THAT(shop.read("older"), HasSubstr("\nwalking_share,10,"));
    EXPECT_EQ(shop.run("check a").status + shop.run("check b").status, 0);
}

TEST_F(Endings, ASignalKeepsEarlierFilesAndLeavesNoDraft) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        for (const char* arguments :
             {"run village --for 3650d --save old --record new", "sweep village --for 3650d --seeds 9000 --csv old"}) {
            SCOPED_TRACE(arguments);
            const pid_t child = start(arguments);
            ASSERT_NO_FATAL_FAILURE(await_draft(child));
            kill(child, signal);
            EXPECT_EQ(end_of(child), -signal);
            expect_untouched();
        }
    }
}

TEST_F(Endings, ASignalThatWasIgnoredStaysSo) {
    const pid_t child = start("sweep village --for 3650d --seeds 9000 --csv old", "trap '' HUP");
    ASSERT_NO_FATAL_FAILURE(await_draft(child));
    kill(child, SIGHUP);
    kill(child, SIGTERM);
    EXPECT_EQ(end_of(child), -SIGTERM);
}

TEST_F(Endings, TheDraftOfAKilledRunIsClearedAndThatOfALiveRunIsNot) {
    const pid_t child = start("run village --for 3650d --save old");
    ASSERT_NO_FATAL_FAILURE(await_draft(child));
    const std::vector<std::string> with_draft = shop.files();
    EXPECT_EQ(shop.run("run starter --for 0s --save old").status, 0);
    EXPECT_EQ(shop.files(), with_draft);
    kill(child, SIGKILL);
    EXPECT_EQ(end_of(child), -SIGKILL);
    EXPECT_EQ(shop.files(), with_draft);
    EXPECT_EQ(shop.run("run starter --for 0s --save older").status, 0);
    EXPECT_EQ(shop.files(), before);
}

TEST_F(Endings, ALockedDraftAndFilesThatOnlyLookLikeDraftsStay) {
    // No process has so high a number.
    for (const char* name :
         {".old.populace.99999999.part", ".film.99999999.part", ".old.backup.part", "old.99999999.part"}) {
        std::ofstream(shop.path(name)) << "mine";
    }
    const int elsewhere = open(shop.path(".old.populace.99999999.part").c_str(), O_RDONLY | O_CLOEXEC);
    ASSERT_EQ(flock(elsewhere, LOCK_EX), 0);
    before = shop.files();
    std::ofstream(shop.path(".old.99999999.part")) << "stale";
    EXPECT_EQ(shop.run("run starter --for 0s --save old").status, 0);
    EXPECT_EQ(shop.files(), before);
    close(elsewhere);
}

TEST_F(Endings, AFileThatIsReplacedKeepsItsModeAndTheLinksToIt) {
    namespace fs = std::filesystem;
    fs::permissions(shop.path("old"), fs::perms{0600});
    fs::permissions(shop.path("older"), fs::perms{0775});
    fs::create_symlink("older", shop.path("link"));
    fs::create_symlink("unwritten", shop.path("dangling"));
    ASSERT_EQ(shop.run("run starter --for 1h --save old --log link --record dangling").status, 0);
    EXPECT_EQ(fs::status(shop.path("old")).permissions(), fs::perms{0600});
    EXPECT_EQ(fs::status(shop.path("older")).permissions(), fs::perms{0775});
    EXPECT_TRUE(fs::is_symlink(shop.path("link")) && fs::is_symlink(shop.path("dangling")));
    EXPECT_THAT(shop.read("older"), HasSubstr("activity_started"));
    EXPECT_THAT(shop.read("unwritten"), HasSubstr("Populace inputs"));
    EXPECT_EQ(fs::status(shop.path("unwritten")).permissions(), fs::status(shop.path("tasks.csv")).permissions());

    fs::create_symlink("loop", shop.path("loop"));
    EXPECT_THAT(shop.run("run starter --save loop").err, HasSubstr("loop: cannot write it"));
}

TEST_F(Endings, AReadOnlyFileIsRefusedBeforeTheRunEvenByRoot) {
    std::filesystem::permissions(shop.path("old"), std::filesystem::perms{0444});
    std::filesystem::create_symlink("old", shop.path("link"));
    before = shop.files();
    for (const char* arguments :
         {"run village --for 3650d --log older --save old", "run village --for 3650d --save link",
          "run village --for 3650d --report old", "sweep village --for 3650d --csv old"}) {
        const Workshop::Result result = shop.run(arguments);
        EXPECT_EQ(result.status, 1) << arguments;
        EXPECT_THAT(result.err, HasSubstr(": this file is read-only"));
        expect_untouched();
    }
}

TEST_F(Endings, NewAndImportLeaveAFileThatHasTheSchemasName) {
    for (const char* arguments : {"new a", "import tasks.csv -o a"}) {
        std::filesystem::remove_all(shop.path("a"));
        shop.write("a/world.schema.json", "mine");
        EXPECT_THAT(shop.run(arguments).out, HasSubstr("world.schema.json is not this release's schema")) << arguments;
        EXPECT_EQ(shop.read("a/world.schema.json"), "mine");
        EXPECT_EQ(shop.run("check a").status, 0);
    }
}

/// As `new` and `import` write. The last file is a named pipe, at which the writing waits.
void write_a_folder_until_signalled(const Workshop& shop) {
    tools::tidy_up_on_signals();
    const std::jthread reader([&shop] {
        open(shop.path("pipe").c_str(), O_RDONLY);
        kill(getpid(), SIGTERM);
    });
    tools::write_folder(shop.path("a/b"),
                        {{"new.toml", "new"}, {"../../old", "new"}, {"../../pipe", std::string(1U << 22U, ' ')}});
}

TEST_F(Endings, ASignalRemovesAFolderThatIsHalfWritten) {
    ASSERT_EQ(mkfifo(shop.path("pipe").c_str(), 0600), 0);
    before = shop.files();
    EXPECT_EXIT(write_a_folder_until_signalled(shop), ::testing::KilledBySignal(SIGTERM), "");
    expect_untouched();
}

} // namespace
} // namespace populace::testing
