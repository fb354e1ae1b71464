package api

import (
	"net/http"
	"reflect"

	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

type registration struct {
	wire.Credentials
	Name string `json:"name"`
}

// A linkMailed is the same whether or not the address has an account.
type linkMailed struct {
	Detail string `json:"detail"`
}

var registering = withoutToken("Make an account. A team's runs may go into the task's results archive.").creating().
	answering(http.StatusCreated, "The account is made.", reflect.TypeFor[contest.Token]()).
	answering(http.StatusAccepted, "The server sends mail, and has mailed a link.", reflect.TypeFor[linkMailed]())

// register makes no account where it can mail a link. A token, or a password that then
// worked, would tell the caller that the address had no account before.
func (a *api) register(c call, in *body[registration]) (*statusReply[any], error) {
	client := httpx.ClientOf(c).Address
	mailIsOn, err := a.Mail.On(c)
	if err != nil {
		return nil, err
	}
	if mailIsOn {
		const detail = "Open the link that was mailed to this address, and choose your name and password there."
		err := a.Accounts.AskToRegister(c, c.viewer, client, in.Body.Email)
		return &statusReply[any]{http.StatusAccepted, linkMailed{detail}}, err
	}
	account := accounts.Account{Email: in.Body.Email, Name: in.Body.Name, Password: in.Body.Password}
	login, err := a.Accounts.Register(c, client, account)
	return &statusReply[any]{http.StatusCreated, login}, err
}
