# type.zsh FOLDER LINE...: types each line and a tab into a zsh that has the completions in FOLDER,
# and prints what the line has become.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -u -D; unsetopt auto_list"
zpty -w shell 'keep() { print -r -- $BUFFER >>typed; BUFFER= }; zle -N keep; bindkey -e "^K" keep; echo RE""ADY'
zpty -r shell screen '*READY*'
shift
for line; do
	zpty -w -n shell "$line"$'\t\v'
done
zpty -w shell exit
zpty -r shell >/dev/null
cat typed
