from arsketch.cli import main

main()
