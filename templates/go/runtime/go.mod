module tercet/runtime

go 1.21
