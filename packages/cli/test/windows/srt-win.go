// Takes the place of the library's srt-win.exe, whose account and filter Wine cannot make. It confines nothing. It notes
// each call beside itself, reports a sandbox that is set up, and runs a command with only the variables that it is given.
package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
)

const user = `{"user": {"exists": true, "sid": "S-1-5-21-1"}, "cred_present": true, "capabilities": ["profile-deny-expansion",
	"kept-grant-holders", "profile-session-grant-check", "read-deny-except", "exec-holder", "profile-retry-stale"]}`
const filter = `{"state": "installed", "egress_probe": "blocked"}`

func main() {
	args := os.Args[2:]
	input, _ := io.ReadAll(os.Stdin)
	self, _ := os.Executable()
	log, _ := os.OpenFile(self+".log", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	fmt.Fprintln(log, strings.Join(args, " "), string(input))
	answers := map[string]string{"user": user, "wfp": filter, "acl": "[]", "status": `{"user": ` + user + `, "wfp": ` + filter + `}`}
	if args[0] != "exec" {
		fmt.Println(answers[args[0]])
		return
	}
	end := slices.Index(args, "--")
	command := exec.Command(args[end+1])
	script := args[len(args)-1]
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: strings.Join(args[end+1:len(args)-1], " ") + ` "` + script + `"`}
	for index, word := range args[:end] {
		if word == "--env" {
			command.Env = append(command.Env, args[index+1])
		}
	}
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	command.Run()
	os.Exit(command.ProcessState.ExitCode())
}
